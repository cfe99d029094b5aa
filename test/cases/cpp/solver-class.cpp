// run: -- -std=c++17
// Sizes go from main through constructors into members.
#include <iostream>
#include <memory>
#include <vector>

template <class T> class Array2D {
public:
  Array2D() = default;
  Array2D(int rows, int cols) { resize(rows, cols); }
  void resize(int rows, int cols) {
    rows_ = rows;
    cols_ = cols;
    data_.assign(rows * cols, T());
  }
  T *operator[](int row) { return &data_[row * cols_]; }
  const T *operator[](int row) const { return data_.data() + row * cols_; }
  int rows() const { return rows_; }
  int cols() const { return cols_; }
  auto begin() const { return data_.begin(); }
  auto end() const { return data_.end(); }

private:
  int rows_ = 0, cols_ = 0;
  std::vector<T> data_;
};

class Solver {
public:
  virtual ~Solver() = default;
  virtual void step() = 0;
  virtual double total() const = 0;
};

class Heat : public Solver {
public:
  Heat(int nx, int ny) : now_(nx + 2, ny + 2) { next_.resize(nx + 2, ny + 2); }

  void step() override {
    // Reads the 10 x 20 interior and its border without the corners.
    // expect: in=2080 out=1600 flops=800 parallelism=parallel
    for (int i = 1; i < now_.rows() - 1; ++i)
      for (int j = 1; j < now_.cols() - 1; ++j)
        next_[i][j] = 0.25 * (now_[i - 1][j] + now_[i + 1][j] + now_[i][j - 1] + now_[i][j + 1]);
    std::swap(now_, next_);
  }

  double total() const override {
    double sum = 0;
    // expect: in=2112 out=8 flops=264 parallelism=reduction
    for (double value : now_)
      sum += value;
    return sum;
  }

private:
  Array2D<double> now_, next_;
};

int main() {
  std::unique_ptr<Solver> solver = std::make_unique<Heat>(10, 20);
  for (int step = 0; step < 5; ++step)
    solver->step();
  std::cout << solver->total() << '\n';
}
