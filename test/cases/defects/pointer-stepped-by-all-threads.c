// run: -- -fopenmp
#include <stdlib.h>

// Every thread moves the one pointer. That is a race, so where it then leads is not certain.
float *marks(void) {
  float *all = calloc(2048, sizeof(float)), *place = all;
  #pragma omp target data map(all[0:2048])
  {
    // expect-finding: data-race
    #pragma omp target teams distribute parallel for
    for (int i = 0; i < 2048; ++i) {
      place += i;
      place[i ^ 1] = 1;
    }
  }
  return all;
}
