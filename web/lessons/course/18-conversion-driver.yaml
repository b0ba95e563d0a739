name: add.mlir
mode: rewrite
rewrite:
  driver: conversion
  illegal: arith.addi
  legal: arith.muli
  patterns: [name: two-steps.pdll]
