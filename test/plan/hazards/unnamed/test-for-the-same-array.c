void step(int n, double *to, const double *from);
int main(void) {
  double u[9] = {0};
  step(9, u, u);
}
