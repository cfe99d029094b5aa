// run: --argv '-v -n 64' -- -std=c++17
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char **argv) {
  std::size_t n = 1024;
  bool verbose = false;
  for (int i = 1; i < argc; ++i) {
    std::string word = argv[i];
    if (word[0] != '-')
      return 1;
    if (word == "-n" && i + 1 < argc)
      n = std::stoul(argv[++i]);
    else if (!word.compare("-v"))
      verbose = true;
  }
  std::vector<float> a(n);
  // expect: in=256 out=256 flops=64 parallelism=parallel
  for (std::size_t i = 0; i < a.size(); ++i)
    a[i] += 1;
  if (verbose)
    std::cout << a.back() << '\n';
}
