// run: -- -std=gnu11
// Atomic built-ins and `cleanup` functions change the variables whose addresses they get.

void loaded(double *a) {
  int m = 5, k = 10;
  __atomic_load(&k, &m, __ATOMIC_RELAXED);
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void stored(double *a) {
  int m = 5, k = 10;
  __atomic_store(&m, &k, __ATOMIC_RELAXED);
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void exchanged(double *a) {
  int m = 5, k = 10, next = 7;
  __atomic_exchange(&k, &next, &m, __ATOMIC_RELAXED);
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void comparison_fails(double *a) {
  int m = 5, k = 10;
  __atomic_compare_exchange_n(&k, &m, 7, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

static void add_five(int **p) { **p += 5; }

void cleaned_up(double *a) {
  int m = 0;
  { __attribute__((cleanup(add_five))) int *p = &m; }
  do {
    __attribute__((cleanup(add_five))) int *p = &m;
    break;
  } while (0);
  // expect: out=80
  for (int i = 0; i < m; ++i) a[i] = 1;
}

void flags(_Bool *taken) {
  // expect: in=10 out=10
  for (int i = 0; i < 10; ++i) __atomic_test_and_set(taken + i, __ATOMIC_RELAXED);
}
