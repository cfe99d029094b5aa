format: 1
kind: toolchain
name: native
title: The vendor's own compiler (nvcc, hipcc); also for loops that are not offloaded yet
