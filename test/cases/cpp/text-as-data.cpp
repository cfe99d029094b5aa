// run: --param 'a.size()=30' --param 'b.size()=20' --param n=80 -- -std=c++17
#include <string>
#include <vector>

void matches(const std::string &a, const std::string &b, int *same) {
  // expect: in=50 out=2400 parallelism=parallel
  for (std::size_t i = 0; i < a.size(); ++i)
    for (std::size_t j = 0; j < b.length(); ++j)
      same[i * b.size() + j] = a[i] == b[j];
}

// Eight flags share a byte.
int flagged(const std::vector<bool> &flags, int n) {
  int count = 0;
  // expect: in=10 out=4 parallelism=reduction
  for (int i = 0; i < n; ++i)
    count += flags[i];
  return count;
}

void padded(std::string &line, int n) {
  line.resize(n);
  // expect: in=0 out=80 parallelism=parallel
  for (char &c : line)
    c = ' ';
}
