// run: --argv '--cells 30 --steps=7 12 5' -- -std=c++20
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct Options {
  int cells = 1000, steps = 100;
};

static Options parse(char **argv) {
  Options options;
  const std::string first = argv[1], third(argv[3]);
  if (first == "--cells")
    options.cells = std::stoi(argv[2]);
  if (third.starts_with("--steps="))
    options.steps = std::stoi(third.substr(8));
  return options;
}

int main(int argc, char **argv) {
  if (argc != 6) {
    std::cerr << "usage: " << argv[0] << " --cells N --steps=N ROWS COLUMNS\n";
    return 1;
  }
  const Options options = parse(argv);
  std::vector<double> u(options.cells);
  // expect: in=240 out=240 flops=210
  for (int step = 0; step < options.steps; ++step)
    for (double &x : u)
      x += 1;

  const std::size_t rows = std::stoul(std::string(argv[4]));
  int columns = 0;
  std::istringstream(argv[5]) >> columns;
  std::vector<float> image(rows * columns);
  // expect: in=0 out=240 parallelism=parallel
  for (float &pixel : image)
    pixel = 1;
  std::cout << u[0] << image[0] << '\n';
}
