// run: --param n=100 -- -std=c++17
// What only the host can do leaves the bytes of the arrays as they are.
#include <chrono>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <mutex>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

void print(const std::vector<double> &v, const std::string &label, int n) {
  // expect: in=800 out=0
  for (int i = 0; i < n; ++i)
    std::cout << label << std::setw(8) << v[i] << std::endl;
}

void read(std::istream &in, std::vector<float> &v, int n) {
  // expect: in=0 out=400
  for (int i = 0; i < n; ++i)
    in >> v[i];
}

void save(std::ofstream &out, const double *a, int n) {
  // expect: in=80000 out=0
  for (int i = 0; i < n; ++i)
    out.write(reinterpret_cast<const char *>(a + i * n), n * sizeof(double));
}

void noise(std::vector<double> &v, int n) {
  std::mt19937 engine(42);
  std::normal_distribution<double> normal;
  // expect: in=0 out=800
  for (int i = 0; i < n; ++i)
    v[i] = normal(engine);
}

void timed(float *a, double *seconds, int n) {
  // expect: in=400 out=1200
  for (int i = 0; i < n; ++i) {
    const auto start = std::chrono::steady_clock::now();
    a[i] *= 2;
    seconds[i] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
}

void checked(const std::vector<float> &a, std::vector<float> &b, int n) {
  // expect: in=400 out=400 flops=100
  for (int i = 0; i < n; ++i) {
    if (a.at(i) < 0)
      throw std::runtime_error("negative at " + std::to_string(i));
    b[i] = 2 * a[i];
  }
}

// A map's nodes are data too, so there is no figure.
void looked_up(std::map<int, double> &table, double *b, int n) {
  // expect: in=unknown
  for (int i = 0; i < n; ++i)
    b[i] = table[i];
}
