// Classes and helpers that change no access. Some have their bodies in wrappers.cpp.
#pragma once

class Box {
public:
  Box(int n, int m, int lda);
  int n() const;
  int m() const { return columns; }
  int lda() const;

private:
  int rows, columns;
  int pitch;
};

template <class T> class View {
public:
  explicit View(T *data) : data(data) {}
  T &operator[](long index) const { return *(data + index); }

private:
  T *data;
};

struct Span {
  double *first;
  double &at(long index) const;
};

float &element(float *array, long index);

template <class Function> void apply(const Function &function) { function(); }
