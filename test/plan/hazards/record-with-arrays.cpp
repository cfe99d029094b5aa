// tool: rewrite --all
// args: 40
// launches: 6
// A kernel writes one member array of a record. The sizes beside it stay the host's, but not those in it.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

struct Atoms {
  int number;
  int cells[3];
  double energy = 0;
  std::vector<double> x;
};

static void read(Atoms &atoms, const char *word) {
  try {
    atoms.number = std::stoi(word);
  } catch (const std::exception &) {
    std::exit(1);
  }
  atoms.x.resize(atoms.number, 1.0);
}

int main(int, char **argv) {
  Atoms atoms;
  read(atoms, argv[1]);
  const int &first = atoms.cells[0];
  for (int step = 0; step < 3; ++step) {
    for (int d = 0; d < 3; ++d)
      atoms.cells[d] = 5 * step + d;
    for (int i = 0; i < atoms.number; ++i)
      atoms.x[i] += atoms.cells[i % 3];
    for (int i = 0; i < first; ++i)
      atoms.x[i] *= 2;
  }
  std::printf("%g %g\n", atoms.x[1], atoms.x[9]);
}
