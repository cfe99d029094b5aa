// tool: rewrite --all
// args: 20 3
// launches: 4
#include <cstdio>
#include <cstdlib>
#include <eigen3/Eigen/Dense>
static void relax(Eigen::MatrixXd &to, const Eigen::MatrixXd &from, const Eigen::VectorXd &w) {
  for (int j = 1; j < from.cols() - 1; j++)
    for (int i = 1; i < from.rows() - 1; i++)
      to(i, j) =
          0.25 * (from(i - 1, j) + from(i + 1, j) + from(i, j - 1) + from(i, j + 1)) + w(i) + w[j];
}
int main(int argc, char **argv) {
  int n = atoi(argv[1]), steps = atoi(argv[2]);
  Eigen::MatrixXd u = Eigen::MatrixXd::Zero(n, n), v(n, n);
  Eigen::VectorXd w(n);
  v.setZero();
  for (int i = 0; i < w.size(); i++)
    w(i) = i;
  for (int t = 0; t < steps; t++) {
    relax(v, u, w);
    u.swap(v);
  }
  printf("%f %f\n", u(n / 2, n / 2), u.sum());
}
