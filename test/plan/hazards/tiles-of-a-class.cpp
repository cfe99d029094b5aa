// tool: rewrite --all --argv '1 40 1'
// args: 3 17 1
// launches: 24
#include <cstdio>
#include <cstdlib>
#include <vector>

enum class Storage { None, Dense };

struct Block {
  std::vector<double> u, v;
};

struct Patch {
  struct {
    long cells;
  } shape;
  float *heat;
};

static void shuffle(Block &b) {
  const int n = b.u.size();
  for (int i = 0; i < n; i++)
    b.v[i] += b.u[i * i % n] + i;
}

static void warm(float *heat, const double *v, int n) {
  for (int i = 0; i < n; i++)
    heat[i] += v[(3 * i * i) % n];
}

int main(int argc, char **argv) {
  const int count = std::atoi(argv[1]), n = std::atoi(argv[2]);
  const Storage storage = static_cast<Storage>(std::atoi(argv[3]));
  std::vector<Block> blocks(count);
  std::vector<Patch> patches(count);
  for (int c = 0; c < count; c++) {
    blocks[c].u.assign(n + c, 1.0 + c);
    blocks[c].v.assign(n + c, 0.0);
  }
  if (storage == Storage::Dense)
    for (int c = 0; c < count; c++) {
      patches[c].shape.cells = n + c;
      patches[c].heat = new float[patches[c].shape.cells]();
    }
  for (int t = 0; t < 4; t++)
    for (int c = 0; c < count; c++) {
      shuffle(blocks[c]);
      if (storage == Storage::Dense)
        warm(patches[c].heat, blocks[c].v.data(), n + c);
    }
  for (int c = 0; c < count; c++)
    std::printf("%g %g\n", blocks[c].v[n - 1], storage == Storage::Dense ? patches[c].heat[5] : 0);
}
