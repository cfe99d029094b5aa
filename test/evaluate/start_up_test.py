#!/usr/bin/env python3
"""Sizes that the start-up interpreter finds in the command line and in input files."""
import unittest
from pathlib import Path

from harness import ToolTest, main

WORK = """
static void work(long n) {
  static char x[1 << 20];
  for (long i = 0; i < n; ++i)
    x[i] += 1;
}
"""
C = "".join(f"#include <{name}.h>\n" for name in "ctype getopt math stdio stdlib string".split()) + WORK
HEADERS = "algorithm cstdlib cstring fstream iostream iterator map sstream string vector"
CPP = "".join(f"#include <{name}>\n" for name in HEADERS.split()) + WORK

DECK_READER = """
  int n = 5;
  char line[80], key[20];
  FILE *deck = fopen(argc > 1 ? argv[1] : "run.in", "r");
  if (deck) {
    while (fgets(line, sizeof line, deck)) {
      int value;
      if (line[0] != '#' && sscanf(line, " %19[^= ] = %d", key, &value) == 2 && !strcmp(key, "cells"))
        n = value;
    }
    fclose(deck);
  }
  work(n);
"""


class StartUpTest(ToolTest):
    def program(self, body: str, name: str = "main.c") -> str:
        self.write(name, f"{C if name.endswith('.c') else CPP}int main(int argc, char **argv) {{{body}}}\n")
        return name

    def size(self, file: str, argv: str, *options: str) -> int | None:
        """The n that work() gets."""
        return self.bytes_in(file, "--argv", argv, *options, "--")["work"]


class Options(StartUpTest):
    def test_getopt_takes_clusters_prefixes_flags_and_late_options(self) -> None:
        file = self.program("""
          static int big;
          static struct option all[] = {{"count", 1, 0, 'n'}, {"big", 0, &big, 1}, {0, 0, 0, 0}};
          int n = 1, twice = 0, c;
          while ((c = getopt_long(argc, argv, "tvn:", all, NULL)) != -1)
            switch (c) {
            case 'n': n = atoi(optarg); break;
            case 't': twice = 1; break;
            case '?': exit(1);
            }
          work(n * (1 + twice) + 1000 * big + (optind < argc ? atoi(argv[optind]) : 0));""")
        for argv, n in {"": 1, "-vtn7": 14, "--cou=9": 9, "30 --count 4 --big": 1034, "-t -- 5": 7}.items():
            with self.subTest(argv):
                self.assertEqual(self.size(file, argv), n)

    def test_words_are_cut_up_and_classified(self) -> None:
        file = self.program("""
          char copy[40];
          long n = 1;
          strcpy(copy, strchr(argv[1], '=') + 1);
          for (char *part = strtok(copy, "x"); part; part = strtok(NULL, "x"))
            if (isdigit(part[0]))
              n *= atol(part);
          work(n);""")
        self.assertEqual(self.size(file, "grid=3x5xbigx7"), 105)

    def test_a_vector_of_strings_is_searched(self) -> None:
        file = self.program("""
          const std::vector<std::string> words(argv + 1, argv + argc);
          int n = 2;
          for (const std::string &word : words)
            if (const size_t sign = word.find('='); word.substr(0, sign) == std::string("--") + "n")
              n = std::stoi(word.substr(sign + 1));
          work(n);""", "main.cpp")
        self.assertEqual([self.size(file, argv) for argv in ("--m=4 --n=60", "--m=4")], [60, 2])

    def test_a_short_loop_over_the_options_leaves_numbers(self) -> None:
        file = self.program("""
          int size[3] = {atoi(argv[1]), 0, 0};
          for (int d = 1; d < 3; ++d)
            if (size[d] < 4)
              size[d] = size[d - 1] / 2;
          work(size[2]);""")
        self.assertEqual(self.size(file, "100"), 25)

    def test_a_test_of_unknown_data_loses_only_what_it_sets(self) -> None:
        file = self.program("""
          int n = 1, m = 1;
          for (int a = 1; a < argc; ++a) {
            if (rand() > 5)
              m = 2;
            n = atoi(argv[a]);
          }
          work(SIZE);""")
        self.assertEqual([self.bytes_in(file, "--argv", "8", "--", f"-DSIZE={name}")["work"] for name in "nm"],
                         [8, None])

    def test_a_loop_that_works_for_each_argument_keeps_its_regions(self) -> None:
        file = self.program("for (int a = 1; a < argc; ++a) work(1000 + 0 * atoi(argv[a]));")
        self.assertEqual(self.size(file, "1 2"), 1000)

    @unittest.skipUnless(Path("/usr/include/boost/program_options.hpp").exists(), "needs Boost")
    def test_boost_program_options(self) -> None:
        self.write("main.cpp", WORK + """
          #include <boost/program_options.hpp>
          namespace po = boost::program_options;
          int main(int argc, char **argv) {
            int nx = 3;
            std::string mode;
            po::options_description all("options");
            all.add_options()("help,h", "this")("nx,x", po::value<int>(&nx), "cells")(
                "ny", po::value<long>()->default_value(10), "rows")("mode", po::value(&mode)->default_value("a"), "");
            po::variables_map given;
            po::store(po::parse_command_line(argc, argv, all), given);
            po::notify(given);
            work(nx * given["ny"].as<long>() + (mode == "b" ? 1 : 0));
          }""")
        for argv, n in {"": 30, "-x 5 --ny=7 -h --mode b": 36, "--bad": None}.items():
            with self.subTest(argv):
                self.assertEqual(self.size("main.cpp", argv), n)

    def test_param_wins(self) -> None:
        file = self.program("int m = 1; for (int a = 1; a < argc; ++a) m = atoi(argv[a]); work(m);")
        self.assertEqual(self.size(file, "8", "--param", "m=50"), 50)

    def test_an_option_that_ends_the_program_is_reported(self) -> None:
        file = self.program('for (int a = 1; a < argc; ++a) if (strcmp(argv[a], "-v")) exit(1); work(1);')
        self.assertIn("the program exits in this loop", self.tool(file, "--argv", "-x", "--").stderr)
        self.assertEqual(self.tool(file, "--argv", "-v", "--").stderr, "")


class Files(StartUpTest):
    def test_a_deck_gives_the_size_and_is_named_as_its_origin(self) -> None:
        self.write("run.in", "# cells = 1\r\nsteps = 3\r\n cells = 640\r\n")
        regions = self.report(self.program(DECK_READER), "--argv", "", "--")["regions"]
        work = next(region for region in regions if region["function"] == "work")
        self.assertEqual(work["bytes_in"]["value"], 640)
        self.assertIn("is read from 'run.in' here", str(work["sizes"]))

    def test_an_absent_deck_leaves_the_default(self) -> None:
        self.assertEqual(self.size(self.program(DECK_READER), "none.in"), 5)

    def test_no_file_is_read_without_argv(self) -> None:
        self.write("run.in", "cells = 640\n")
        self.assertIsNone(self.bytes_in(self.program(DECK_READER), "--")["work"])

    def test_run_dir_says_where_files_are(self) -> None:
        file = self.program(DECK_READER)
        self.write("case/run.in", "cells = 70\n")
        self.assertEqual(self.bytes_in(file, "--run-dir", "case", "--")["work"], 70)
        self.refuses([file, "--run-dir", "nowhere", "--"], "'nowhere', which is no folder")

    def test_the_cache_follows_the_deck(self) -> None:
        file = self.program(DECK_READER)
        sizes = [self.size(file, "")]
        for cells in (11, 11, 12):
            self.write("run.in", f"cells = {cells}\n")
            sizes.append(self.size(file, ""))
        (self.folder / "run.in").unlink()
        self.assertEqual([*sizes, self.size(file, "")], [5, 11, 11, 12, 5])

    def test_a_needed_file_that_is_absent_leaves_its_sizes_missing(self) -> None:
        file = self.program("""
          int cells;
          FILE *deck = fopen("mesh.in", "r");
          if (!deck) { perror("mesh.in"); return 1; }
          fscanf(deck, "%d", &cells);
          work(cells);""")
        self.assertIn("reads 'mesh.in', which is not in the folder", self.tool(file, "--argv", "", "--").stderr)
        self.assertEqual([size["name"] for size in self.report(file, "--argv", "", "--")["missing_sizes"]], ["cells"])
        self.assertEqual(self.size(file, "", "--param", "cells=9"), 9)

    def test_a_binary_header_is_read(self) -> None:
        self.write("model.bin", b"".join(number.to_bytes(4, "little") for number in (7, 300, 2)))
        file = self.program("""
          int header[3];
          char name[20];
          sprintf(name, "%s.bin", argv[1]);
          fread(header, sizeof(int), 3, fopen(name, "rb"));
          work(header[1] * header[2]);""")
        self.assertEqual(self.size(file, "model"), 600)

    def test_a_file_that_the_program_writes_first_is_not_read(self) -> None:
        self.write("run.in", "cells = 640\n")
        self.assertIsNone(self.size(self.program('fclose(fopen("run.in", "w"));' + DECK_READER), ""))

    def test_a_stream_that_unseen_code_may_have_moved_is_lost(self) -> None:
        self.write("run.in", "10 20\n")
        file = self.program("""
          void skip(FILE *);
          int n;
          FILE *deck = fopen("run.in", "r");
          skip(deck);
          fscanf(deck, "%d", &n);
          work(n);""")
        self.assertIsNone(self.size(file, ""))

    def test_cpp_streams_read_lines_words_and_numbers(self) -> None:
        self.write("run.in", "title a b\n\nend 2.5 # seconds\ndt 0.01")
        file = self.program("""
          std::ifstream deck(argv[1]);
          if (!deck) { std::cerr << "no deck"; return 1; }
          double end = 1, dt = 1;
          for (std::string line; std::getline(deck, line);) {
            std::istringstream words(line.substr(0, line.find('#')));
            std::string key;
            if (!(words >> key)) continue;
            if (key == "end") words >> end;
            else if (key == "dt") words >> dt;
          }
          work(long(end / dt + 0.5));""", "main.cpp")
        self.assertEqual(self.size(file, "run.in"), 250)

    def test_settings_pass_through_a_map(self) -> None:
        self.write("run.in", "nx 30\nny 4\n")
        file = self.program("""
          std::map<std::string, std::string> settings;
          std::ifstream deck("run.in");
          for (std::string key, value; deck >> key >> value;)
            settings[key] = value;
          const auto ny = settings.find("ny");
          work(std::stoi(settings.at("nx")) * (ny == settings.end() ? 1 : std::stoi(ny->second)) +
               1000 * settings.count("nz"));""", "main.cpp")
        self.assertEqual(self.size(file, ""), 120)

    def test_a_review_reads_each_side_s_deck_and_nothing_outside_the_repository(self) -> None:
        file = self.program(DECK_READER)
        self.write("run.in", "cells = 4000\n")
        (self.scratch / "outside.in").write_text("cells = 987654\n")
        for command in ("init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm base"):
            self.execute("git", *command.split())
        self.write("run.in", "cells = 8000\n")
        changed = self.tool("review", "--base", "HEAD", "--format", "json", "--argv", "", file, "--").stdout
        self.assertIn("4000", changed)
        self.assertIn("8000", changed)
        (self.folder / "run.in").unlink()
        (self.folder / "run.in").symlink_to(self.scratch / "outside.in")
        self.assertNotIn("987654",
                         self.tool("review", "--base", "HEAD", "--format", "json", "--argv", "", file, "--").stdout)


class Reals(StartUpTest):
    def test_a_clock_is_counted_in_floating_point(self) -> None:
        file = self.program("for (double t = 0; t < atof(argv[1]); t += 0.25) work(1);")
        regions = self.report(file, "--argv", "100000", "--")["regions"]
        self.assertEqual(next(region["flops"]["value"] for region in regions if region["function"] == "main"), 400000)

    def test_a_clock_shortens_its_last_step(self) -> None:
        file = self.program("""
          double t = 0, end = atof(argv[1]), dt = 0.25;
          while (t < end) {
            if (t + dt > end) dt = end - t;
            for (int i = 0; i < 8; ++i) argv[0][i] = 0;
            t += dt;
          }""")
        regions = self.report(file, "--argv", "10000.1", "--")["regions"]
        self.assertEqual([region["launches"]["value"] for region in regions if region["parent"]], [40001])

    def test_a_fraction_is_refused_for_an_integer(self) -> None:
        self.refuses([self.program("work(argc);"), "--param", "n=2.5", "--"], "'n' is an integer")


class Init(StartUpTest):
    def test_it_writes_blanks_that_the_next_run_reads(self) -> None:
        file = self.program('int cells; scanf("%d", &cells); work(cells);')
        self.tool("init", file, "--argv", "-v", "--")
        config = self.folder / ".offload-estimate.yaml"
        self.assertIsNone(self.bytes_in(file, "--")["work"])
        config.write_text(config.read_text().replace("cells:", "cells: 77"))
        self.assertEqual(self.bytes_in(file, "--")["work"], 77)
        self.refuses(["init", file, "--"], "exists")


class Words(StartUpTest):
    def test_a_line_is_split_by_stream_iterators(self) -> None:
        self.write("run.in", "cells 12\n3 4 5\n")
        file = self.program("""
          using Word = std::istream_iterator<std::string>;
          std::ifstream deck("run.in");
          std::string line;
          std::getline(deck, line);
          std::istringstream first(line);
          std::vector<std::string> words{Word{first}, Word{}};
          std::vector<int> rest;
          std::copy(std::istream_iterator<int>(deck), {}, std::back_inserter(rest));
          work(100 * std::stoi(words[1]) + 10 * rest.size() + rest[2]);""", "main.cpp")
        self.assertEqual(self.size(file, ""), 1235)

    def test_a_copy_of_a_line_is_split_by_strtok(self) -> None:
        self.write("run.in", "cells=12\nsteps=5\n")
        file = self.program("""
          std::ifstream deck("run.in");
          int n = 1;
          for (std::string line; std::getline(deck, line);) {
            std::string own = line;
            if (!strcmp(strtok(own.data(), "="), "cells"))
              n = atoi(strtok(nullptr, "="));
          }
          work(n);""", "main.cpp")
        self.assertEqual(self.size(file, ""), 12)

    def test_searches_stop_at_the_first_match(self) -> None:
        file = self.program("""
          std::vector<std::string> words(argv + 1, argv + argc);
          auto flag = [](const std::string &word) { return word == "-n"; };
          auto at = std::find(words.begin(), words.end(), "-n");
          int n = at == words.end() ? 1 : std::stoi(at[1]);
          if (std::any_of(words.begin(), words.end(), flag)) n += 100;
          if (std::all_of(words.begin(), words.end(), flag)) n += 1000;
          if (std::none_of(words.begin(), words.end(), flag)) n += 10000;
          work(n);""", "main.cpp")
        for argv, n in {"-v -n 7 -n 9": 107, "-v": 10001}.items():
            with self.subTest(argv):
                self.assertEqual(self.size(file, argv), n)

    def test_a_string_member_is_written_without_its_neighbours(self) -> None:
        file = self.program("""
          struct { int n; char name[16]; } run = {atoi(argv[1])};
          strncpy(run.name, getenv("NAME"), 15);
          work(run.n);""")
        self.assertEqual(self.size(file, "9"), 9)


if __name__ == "__main__":
    main()
