/* What every generated nest may use. */
#pragma once

#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

struct cell {
  double x, unused;
  int tag;
};

enum use { READ = 1, WRITE = 2, UPDATE = 4 };

extern int trip;
void *watch(void *place, size_t bytes, enum use how);
#define WATCH(element, how) (*(__typeof__(element) *)watch(&(element), sizeof(element), how))
