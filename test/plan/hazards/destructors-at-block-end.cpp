// Each destructor reads an array after the kernels of its block have changed it.
// tool: rewrite --all
// args: 20
// launches: 9
#include <cstdio>
#include <cstdlib>
#include <memory>
struct Watcher {
  const long *seen;
  ~Watcher() { printf("%ld\n", seen[1]); }
};
static void lift(int n, long *x) {
  for (int i = 0; i < n; ++i) x[i] += i;
}
static void watch(int n, long *x) {
  Watcher last{x};
  lift(n, x);
}
int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  long *a = (long *)calloc(n, sizeof(long)), *b = (long *)calloc(n, sizeof(long));
  for (int t = 0; t < 3; ++t) {
    {
      Watcher last{a};
      lift(n, a);
    }
    watch(n, a);
    if (Watcher last{a}; n > 2)
      lift(n, a);
    {
      auto report = [&](int *own) { printf("%ld\n", a[2]); delete own; };
      std::unique_ptr<int, decltype(report)> guard(new int, report);
      lift(n, a);
    }
  }
  Watcher last{b};
  lift(n, b);
}
