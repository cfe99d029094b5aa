// The keywords that are read in our own way, whether or not a toolkit has defined them.

#pragma clang system_header

// Clang refuses `__shared__` objects with constructors, and drops `__managed__`.
#define __shared__ __attribute__((annotate("shared")))
#define __managed__ __attribute__((device, annotate("managed")))
