// run: --
// The arrays are as large as any run needs, and the sizes in use are not known.
double plane[100][100], cube[13][13][13][5];

void last_row(int rows, int n) {
  // expect: parallelism=parallel
  for (int j = 0; j < n; ++j)
    plane[rows - 1][j] = plane[rows - 2][j];
}

void last_column(int nz, int ny, int nx) {
  // expect: in=0 parallelism=parallel
  for (int k = 0; k < nz; ++k)
    for (int j = 0; j < ny; ++j)
      for (int m = 0; m < 5; ++m)
        cube[k][j][nx - 1][m] = 1;
}
