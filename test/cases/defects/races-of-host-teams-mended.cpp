// run: -- -fopenmp
// expect-clean
// Near misses of races among the threads of a team.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <omp.h>
#include <vector>
const int N = 100000;

void private_histogram(int n, const unsigned char *k, int *h) {
#pragma omp parallel
  {
    int c[256] = {};
#pragma omp for nowait
    for (int i = 0; i < n; ++i)
      c[k[i]]++;
#pragma omp critical
    for (int b = 0; b < 256; ++b)
      h[b] += c[b];
  }
}

void per_thread_rows(int n, const unsigned char *k, int *h) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    h[omp_get_thread_num() * 256 + k[i]]++;
}

void array_reduction(int n, const unsigned char *k, int *h) {
#pragma omp parallel for reduction(+ : h[ : 256])
  for (int i = 0; i < n; ++i)
    h[k[i]]++;
}

double region_reduction(int n, const double *a) {
  double s = 0;
#pragma omp parallel reduction(+ : s)
  {
    double p = 0;
#pragma omp for
    for (int i = 0; i < n; ++i)
      p += a[i];
    s += p;
  }
  return s;
}

int count_threads() {
  int t = 0;
#pragma omp parallel
  {
    t = omp_get_num_threads();
  }
  return t;
}

std::mutex m;
double mutex(int n, const double *a) {
  double s = 0;
#pragma omp parallel
  {
    double p = 0;
#pragma omp for
    for (int i = 0; i < n; ++i)
      p += a[i];
    m.lock();
    s += p;
    m.unlock();
  }
  return s;
}

void local_vector(int n, const double *a, std::vector<std::vector<double>> &o) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::vector<double> v;
    v.push_back(a[i]);
    o[i].push_back(v[0]);
    auto &r = o[i];
    r.push_back(1);
  }
}

void critical_push(int n, const double *a, std::vector<double> &v) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (a[i] > 0) {
#pragma omp critical
      v.push_back(a[i]);
    }
}

static long calls;
static double step_of_atomic_counter_in_callee(double x) {
#pragma omp atomic
  calls++;
  return x;
}
void atomic_counter_in_callee(int n, double *a) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i] = step_of_atomic_counter_in_callee(a[i]);
}

static unsigned seed;
#pragma omp threadprivate(seed)
static unsigned next() { return seed = seed * 69069 + 1; }
void threadprivate_seed(int n, double *a) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i] = next();
}

void work_queue(int n, double *a) {
  std::atomic<int> at(0);
#pragma omp parallel
  for (int i = at++; i < n; i = at++)
    a[i] += 1;
}

void warm_up_every_thread(int n) {
#pragma omp parallel
  {
    std::vector<double> w(n);
    for (int i = 0; i < n; ++i)
      w[i] += i;
  }
}

double both_reductions(int n, const double *a) {
  double s = 0;
#pragma omp target teams distribute reduction(+ : s) map(to : a[0 : n * n]) map(tofrom : s)
  for (int i = 0; i < n; ++i) {
#pragma omp parallel for reduction(+ : s)
    for (int j = 0; j < n; ++j)
      s += a[i * n + j];
  }
  return s;
}

void firstprivate_counter(int n, double *a, int it) {
#pragma omp parallel firstprivate(it)
  {
    it += 1;
#pragma omp for
    for (int i = 0; i < n; ++i)
      a[i] = it;
  }
}

double halves_by_two_pointers(double *a) {
  double s = 0, *b = a + N / 2;
#pragma omp target enter data map(to : a[0 : N / 2])
#pragma omp target enter data map(to : b[0 : N / 2])
#pragma omp target teams distribute parallel for reduction(+ : s)
  for (int i = 0; i < N / 2; ++i)
    s += a[i] * b[i];
#pragma omp target exit data map(delete : a[0 : N / 2], b[0 : N / 2])
  return s;
}

#pragma omp declare target
double alpha = 1;
static double sc(double x) { return alpha * x; }
#pragma omp end declare target
void declare_target_scalar(double *a) {
  alpha = 2;
#pragma omp target update to(alpha)
#pragma omp target teams distribute parallel for map(a[0 : N])
  for (int i = 0; i < N; ++i)
    a[i] = sc(a[i]);
}

static double total;
static void add(double x) { total += x; }
void critical_around_call(int n, double *a) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    add(a[i]);
  }
}

static double step_of_local_mapped_and_unmapped() {
  double w[1000], s = 0;
  for (int i = 0; i < 1000; ++i)
    w[i] = i;
#pragma omp target enter data map(to : w)
#pragma omp target teams distribute parallel for reduction(+ : s)
  for (int i = 0; i < 1000; ++i)
    s += w[i];
#pragma omp target exit data map(release : w)
  return s;
}
double local_mapped_and_unmapped() { return step_of_local_mapped_and_unmapped(); }

void cas_builtin(int n, const unsigned char *k, int *h) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    __sync_fetch_and_add(&h[k[i]], 1);
}

static void reverse(float *tile, float *x) {
  const int own = omp_get_thread_num();
  tile[own] = x[own];
#pragma omp barrier
  x[own] = tile[127 - own];
}
void barrier_in_a_callee(float *x) {
#pragma omp target teams num_teams(1) thread_limit(128) map(x[0 : 128])
  {
    float tile[128];
#pragma omp parallel
    reverse(tile, x);
  }
}
