// run: --param high=256 --param low=5 --param part=5 --
// A value of which only some bytes were written is not followed. It is a size for --param.
#include <string.h>

void first_byte_cleared(double *a) {
  int high = 0x105;
  memset(&high, 0, 1);
  // expect: in=2048
  for (int i = 0; i < high; ++i)
    a[i] += 1;
}

void second_byte_cleared(double *a) {
  int low;
  memset(&low, 0, sizeof low);
  low = 0x105;
  memset((char *)&low + 1, 0, 1);
  // expect: in=40
  for (int i = 0; i < low; ++i)
    a[i] += 1;
}

void one_byte_copied(double *a) {
  int part = 0, from = 0x105;
  memcpy(&part, &from, 1);
  // expect: in=40
  for (int i = 0; i < part; ++i)
    a[i] += 1;
}

void all_bytes_copied(double *a) {
  int n = 0, from = 5;
  memcpy(&n, &from, sizeof n);
  // expect: in=40
  for (int i = 0; i < n; ++i)
    a[i] += 1;
}

void unsigned_byte_of_a_string(double *a) {
  const int n = ((const unsigned char *)"\xc8")[0];
  // expect: in=1600
  for (int i = 0; i < n; ++i)
    a[i] += 1;
}

void signed_byte_of_a_string(double *a) {
  const int n = -((const signed char *)"\xfb")[0];
  // expect: in=40
  for (int i = 0; i < n; ++i)
    a[i] += 1;
}
