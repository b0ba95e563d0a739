name: narrow-sum.mlir
mode: rewrite
rewrite:
  driver: conversion
