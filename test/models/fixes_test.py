#!/usr/bin/env python3
"""--fix spares a SYCL buffer its copy in, in the program's own spelling."""
from harness import ToolTest, main

PROGRAM = """\
#include <sycl/sycl.hpp>
using namespace sycl;
void ones(queue &q, size_t n, float *y) {
  buffer<float> out(y, n);
  q.submit([&](handler &h) {
    %s;
    h.parallel_for(range<1>(n), [=](id<1> i) { to[i] = 1; });
  });
}
"""


class NoInit(ToolTest):
    def check(self, before: str, after: str) -> None:
        path = self.write("ones.cpp", PROGRAM % before)
        for _ in range(2):
            self.tool("--fix", "--param", "n=1000", path, "--", "-std=c++17")
            self.assertEqual(path.read_text(), PROGRAM % after)

    def test_it_follows_the_tag(self) -> None:
        self.check("accessor to(out, h, write_only)", "accessor to(out, h, write_only, no_init)")
        self.check("auto to = out.get_access(h, sycl::read_write)",
                   "auto to = out.get_access(h, sycl::read_write, sycl::no_init)")

    def test_no_tag(self) -> None:
        self.check("accessor to{out, h}", "accessor to{out, h, sycl::no_init}")

    def test_a_mode_becomes_a_discard_mode(self) -> None:
        self.check("auto to = out.get_access<access::mode::write>(h)",
                   "auto to = out.get_access<access::mode::discard_write>(h)")


if __name__ == "__main__":
    main()
