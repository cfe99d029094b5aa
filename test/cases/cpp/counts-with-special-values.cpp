// run: --param n=10 -- -std=c++20
// dynamic_extent means "all the rest", a negative count means none, and a NUL ends a C string.
#include <algorithm>
#include <span>
#include <string>

void rest(double *a) {
  // expect: out=48
  for (double &x : std::span(a, 10).subspan(4, std::dynamic_extent)) x = 1;
}

static std::span<double> part(std::span<double> s, size_t from, size_t count = std::dynamic_extent) {
  return s.subspan(from, count);
}

void rest_through_a_helper(double *a) {
  // expect: out=48
  for (double &x : part({a, 10}, 4)) x = 1;
}

static std::span<double> slice(std::span<double> s, size_t count) { return s.subspan(4, count); }

void rest_as_an_argument(double *a) {
  // expect: out=48
  for (double &x : slice({a, 10}, std::dynamic_extent)) x = 1;
}

static void fill_from_four(double *a, size_t count) {
  // expect: out=48
  for (double &x : std::span(a, 10).subspan(4, count)) x = 1;
}

void rest_from_a_caller(double *a) { fill_from_four(a, std::dynamic_extent); }

void counted(double *a, size_t n) {
  // expect: out=80
  for (double &x : std::span(a, 100).subspan(4, n)) x = 1;
}

void negative_count(double *a) {
  double *end = std::fill_n(a, -3, 1.0);
  // expect: out=80
  for (double *p = end; p < a + 10; ++p) *p = 2;
}

void ends_at_nul(double *a) {
  const std::string s = "ab\0cd";
  // expect: out=16
  for (size_t i = 0; i < s.size(); ++i) a[i] = 1;
}

void keeps_nul(double *a) {
  using namespace std::literals;
  const auto s = "ab\0cd"s;
  // expect: out=40
  for (size_t i = 0; i < s.size(); ++i) a[i] = 1;
}

void ends_at_nul_through_a_pointer(double *a) {
  const char *text = "ab\0cd";
  const std::string s = text;
  // expect: out=16
  for (size_t i = 0; i < s.size(); ++i) a[i] = 1;
}

static void fill_by_signed_count(double *a, int count) {
  // expect: out=48
  for (double &x : std::span(a, 10).subspan(4, count)) x = 1;
}

void rest_as_minus_one(double *a) { fill_by_signed_count(a, -1); }
