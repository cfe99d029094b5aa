// run: --param n=100 --param 'a.size()=100' --param 'b.size()=100' -- -std=c++17
#include <complex>
#include <valarray>
#include <vector>

using Complex = std::complex<double>;

void rotate(std::vector<Complex> &psi, double angle, int n) {
  // expect: in=1600 out=1600 parallelism=parallel
  for (int i = 0; i < n; ++i)
    psi[i] *= std::exp(Complex(0, angle * i));
}

Complex overlap(const Complex *u, const Complex *v, int n) {
  Complex sum;
  // expect: in=3200 out=16 parallelism=reduction
  for (int i = 0; i < n; ++i)
    sum += std::conj(u[i]) * v[i];
  return sum;
}

void power(const std::complex<float> *z, float *p, int n) {
  // expect: in=800 out=400 flops=300 parallelism=parallel
  for (int i = 0; i < n; ++i)
    p[i] = z[i].real() * z[i].real() + z[i].imag() * z[i].imag();
}

// A statement on whole arrays is one loop, with no temporaries.
void triad(std::valarray<double> &c, const std::valarray<double> &a, const std::valarray<double> &b) {
  // expect: in=1600 out=800 flops=200 parallelism=parallel
  c = a + 3.0 * std::sqrt(b);
}

void damp(std::valarray<float> &a) {
  // expect: in=400 out=400 flops=100 parallelism=parallel
  a *= 0.5f;
}

double dot(const std::valarray<double> &a, const std::valarray<double> &b) {
  // expect: in=1600 out=8 parallelism=reduction
  return (a * b).sum();
}
