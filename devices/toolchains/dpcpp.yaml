format: 1
kind: toolchain
name: dpcpp
title: Intel's oneAPI compiler (icpx -fsycl)
default_for: [sycl]
overhead:
  source: guess
  launch: 8 us
  copy: 5 us
sources:
  guess: {kind: estimated, reason: "its scheduler tracks each command's dependences; not measured"}
