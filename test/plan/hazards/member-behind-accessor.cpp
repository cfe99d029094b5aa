// tool: rewrite --all
// launches: 1
#include <cstdio>
#include <vector>
class Mesh {
public:
  int size() const { return m_size; }
  double &u(int i) { return m_u[i]; }
  void fill() {
    for (int i = 0; i < size(); ++i)
      u(i) = i;
  }

private:
  int m_size = 30;
  std::vector<double> m_u = std::vector<double>(30);
};
int main() {
  Mesh mesh;
  mesh.fill();
  std::printf("%g\n", mesh.u(29));
}
