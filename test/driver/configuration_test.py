#!/usr/bin/env python3
""".offload-estimate.yaml, and comments in the source."""
from harness import SCALE, ToolTest, main

CONFIG = ".offload-estimate.yaml"
WASTEFUL = """\
void fill(int n, float *x) {
  // COMMENT
#pragma omp target teams distribute parallel for map(tofrom: x[0:n])
  for (int i = 0; i < n; ++i)
    x[i] = 1;
}
"""


class Configuration(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("src/a.c", SCALE)

    def test_the_nearest_one_applies_and_the_command_line_wins(self) -> None:
        self.write(CONFIG, "version: 1\nsizes: {n: 10}\n")
        self.assertEqual(self.bytes_in("src/a.c"), {"scale": 40})
        self.write(f"src/{CONFIG}", "sizes:\n  scale:n: 20\n")
        self.assertEqual(self.bytes_in("src/a.c"), {"scale": 80})
        self.assertEqual(self.bytes_in("--param", "n=30", "src/a.c"), {"scale": 120})
        self.assertEqual(self.bytes_in("--config", CONFIG, "src/a.c"), {"scale": 40})

    def test_as_people_save_it(self) -> None:
        self.write(CONFIG, "\ufeff# tailles\r\nSizes:\r\n  n: 1,000,000\r\nDevices: H200\r\nexclude:\r\n")
        [region] = self.report("src/a.c")["regions"]
        self.assertEqual((region["bytes_in"]["value"], region["estimates"][0]["device"]), (4_000_000, "h200"))

    def test_lines_may_end_in_a_lone_carriage_return(self) -> None:
        self.write(CONFIG, "# sizes\rversion: 1\rsizes:\r  n: 10\r")
        self.assertEqual(self.bytes_in("src/a.c"), {"scale": 40})

    def test_a_mistake_is_named_with_its_line(self) -> None:
        for text, cause in [
                ("version: 1\nsizse: {n: 1}", ":2: unknown key 'sizse'; did you mean 'sizes'?"),
                ("review:\n  bytes: 5%\n  tiem: 5%", ":3: unknown key 'tiem'"),
                ("review: {time: 10}", "write it with '%'"), ("new: 1\nversion: 2", ":2: version 2 is newer"),
                ("sizes:\n  n: 1.000", ":2: '1.000' could be"), ("sizes: {n: 1,000}", "without commas"),
                ("host: a\nhost: b", ":2: 'host' is given twice"), ("sizes: [n]", "expected 'key: value'"),
                ("ignore: [round-trap]", "did you mean 'round-trip'?"), ("sizes:\n\tn: 1", "tabs"),
                ("functions:\n  f: {reads: {argument: 1}}", ":2: expected both")]:
            with self.subTest(text):
                self.write(CONFIG, text)
                self.refuses(["src/a.c"], cause)

    def test_a_size_that_matches_nothing_is_reported(self) -> None:
        self.write(CONFIG, "sizes:\n  m: 10\n")
        self.assertIn(f"{CONFIG}:2: the size 'm' matches nothing", self.tool("src/a.c").stderr)

    def test_the_build_flags_and_exclusions(self) -> None:
        self.write("src/b.c", "void twice(TYPE *x) { for (int i = 0; i < 4; ++i) x[i] *= 2; }")
        self.write("src/vendor/c.c", "does not compile")
        self.write_database({name: "cc" for name in ("src/a.c", "src/b.c", "src/vendor/c.c")},
                            "out/compile_commands.json")
        self.write(CONFIG, "build: out\nflags: -DTYPE=double\nexclude: [vendor, 'src/a.*']\n")
        self.assertEqual(self.bytes_in(), {"twice": 32})

    def test_two_stars_stand_for_any_folders_or_none(self) -> None:
        for name in ("test/t.c", "lib/test/t.c", "lib/deep/er/test/t.c"):
            self.write(name, "does not compile")
        self.write("lib/latest/b.c", SCALE.replace("scale", "kept"))
        for patterns in (["**/test/*.c"], ["test/t.c", "lib/**/test/**/*.c"]):
            self.assertEqual(set(self.bytes_in(*(f"--exclude={each}" for each in patterns), ".")), {"scale", "kept"})

    def test_regions_in_an_excluded_header_are_not_reported(self) -> None:
        self.write("lib/scale.h", SCALE)
        self.write("b.c", '#include "lib/scale.h"\n')
        self.assertEqual(self.bytes_in("--exclude", "lib/", "b.c"), {})

    def test_the_program_s_arguments(self) -> None:
        self.write("main.c", f"#include <stdlib.h>\n{SCALE}int main(int argc, char **argv) {{\n"
                             "  int n = atoi(argv[2]);\n  scale(n, calloc(n, 4));\n}\n")
        self.write(CONFIG, "argv: --size 100\n")
        self.assertEqual(self.bytes_in("main.c"), {"scale": 400})
        self.assertEqual(self.bytes_in("--argv", "--size 5", "main.c"), {"scale": 20})

    def test_the_effects_of_a_function_with_no_source(self) -> None:
        self.write("b.c", "void smooth(int n, const float *row, float *sum);\n"
                          "void rows(const float *a, float *sums) {\n"
                          "  for (int i = 0; i < 10; ++i) smooth(8, a + 8 * i, sums + i);\n}\n")
        self.write(CONFIG, "functions:\n  smooth:\n    reads: {argument: 2, bytes: 4, times_argument: 1}\n"
                           "    writes: {argument: 3, bytes: 4}\n")
        [region] = self.report("b.c")["regions"]
        self.assertEqual((region["bytes_in"]["value"], region["bytes_out"]["value"]), (320, 40))


class Comments(ToolTest):
    def is_reported(self, comment: str) -> bool:
        self.write("a.c", WASTEFUL.replace("COMMENT", comment))
        return "unneeded-copy-in" in [finding["name"] for finding in self.report("a.c")["findings"]]

    def test_a_comment_binds_the_sizes_of_its_function(self) -> None:
        self.write("a.c", "// offload-estimate: n = 1,000\n" + SCALE + SCALE.replace("scale", "other")
                   + SCALE.replace("scale", "third").replace("  for", "  // offload-estimate: n=2\n  for"))
        self.assertEqual(self.bytes_in("a.c"), {"scale": 4000, "other": None, "third": 8})
        self.assertEqual(self.bytes_in("--param", "n=1", "a.c"), {"scale": 4, "other": 4, "third": 4})

    def test_a_comment_that_stands_apart_binds_every_function(self) -> None:
        for between, other in [("#include <stddef.h>\n\n", 40), ("#include <stddef.h>\n", 40),
                               ("__attribute__((hot))\n", None), ("#pragma omp declare simd\n", None)]:
            self.write("a.c", f"// offload-estimate: n=10\n{between}{SCALE}{SCALE.replace('scale', 'other')}")
            self.assertEqual(self.bytes_in("a.c"), {"scale": 40, "other": other})

    def test_a_comment_reaches_past_a_template_s_head_and_a_return_type(self) -> None:
        self.write("a.cpp", "// offload-estimate: n=10\ntemplate <int>\n" + SCALE.replace("void ", "void\n  ")
                   + "template void scale<1>(int, float *);\n" + SCALE.replace("scale", "other"))
        self.assertEqual(list(self.bytes_in("a.cpp").values()), [40, None])

    def test_a_comment_silences_only_what_it_names(self) -> None:
        self.assertTrue(self.is_reported("nothing"))
        self.assertTrue(self.is_reported("offload-estimate: ignore round-trip"))
        self.assertFalse(self.is_reported("offload-estimate: ignore unneeded-copy-in -- on purpose"))
        self.assertFalse(self.is_reported("offload-estimate: ignore"))

    def test_the_configuration_silences_everywhere(self) -> None:
        self.write(CONFIG, "ignore: unneeded-copy-in\n")
        self.assertFalse(self.is_reported("nothing"))

    def test_a_misspelt_comment_is_reported(self) -> None:
        self.write("a.c", WASTEFUL.replace("COMMENT", "offload-estimate: ignroe round-trip"))
        self.assertIn("a.c:2: this 'offload-estimate:' comment is not understood", self.tool("a.c").stderr)


if __name__ == "__main__":
    main()
