name: add.mlir
mode: rewrite
rewrite:
  driver: conversion
  illegal: arith.addi
  patterns: [name: add-to-sub.pdll]
