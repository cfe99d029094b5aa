#include "analyzer/driver/OptionTable.h"

#include "llvm/ADT/STLExtras.h"

namespace offload::driver {

namespace {

using enum Subcommand;

constexpr SubcommandInfo Subcommands[] = {
    {Analyze, "", "[-p BUILD] [options] [FILE...] [-- compiler flags]",
     "Estimates what offloading each loop to a GPU would copy, cost and gain."},
    {Rewrite, "rewrite", "[options] FILE... -o FOLDER [-- compiler flags]",
     "Writes copies of the files with OpenMP offload directives."},
    {Review, "review", "--base REV [options] [FILE...] [-- compiler flags]",
     "Compares the work tree with a git revision."},
    {Summarize, "summarize", "[options] [FILE...] -o PATH [-- compiler flags or command]",
     "Parses files into summaries, which a later run takes in place of them."},
    {Report, "report", "[options] RESULT.json", "Renders a saved result in any format."},
    {Compare, "compare", "[options] BEFORE.json AFTER.json",
     "Shows what changed between two saved results."},
    {Devices, "devices", "[options] [NAME]",
     "Lists the GPUs and hosts, or shows one with its sources."},
    {Calibrate, "calibrate", "[NAME] [-o FILE]", "Measures this host and writes its file."},
    {Init, "init", "[options] [FILE...] [-- compiler flags]",
     "Writes a .offload-estimate.yaml with a blank for each missing size."},
};

template <typename... Actions> constexpr unsigned in(Actions... Action) {
  return ((1U << static_cast<unsigned>(Action)) | ...);
}

constexpr unsigned Analysing = in(Analyze, Rewrite, Review, Init);
constexpr unsigned Parsing = Analysing | in(Summarize);
constexpr unsigned Rendering = in(Analyze, Review, Report, Compare);
constexpr unsigned Everywhere = ~0U;

llvm::Error readShard(Options &Asked, llvm::StringRef Text) {
  const auto [Index, Count] = Text.split('/');
  Shard Part;
  if (Index.getAsInteger(10, Part.Index) || Count.getAsInteger(10, Part.Count) || Part.Index < 1 ||
      Part.Index > Part.Count)
    return llvm::createStringError("expected K/N with K from 1 to N, such as 2/8");
  Asked.Part = Part;
  return llvm::Error::success();
}

llvm::Error readColor(Options &Asked, llvm::StringRef Text) {
  Asked.Color = Text == "auto" ? std::nullopt : std::optional(Text == "always");
  return llvm::Error::success();
}

constexpr OptionInfo Input[] = {
    {"--build-path", "-p", "BUILD", Parsing, &Options::BuildPath,
     "The folder of compile_commands.json, or the file. With no FILE, all its files are read."},
    {"--config", "", "FILE", Parsing | in(Compare), &Options::ConfigPath,
     "Use this file in place of the nearest .offload-estimate.yaml."},
    {"--exclude", "", "PATTERN", Parsing, &Options::Excludes,
     "Leave out matching files and folders. May repeat."},
    {"--shard", "", "K/N", in(Analyze, Summarize), readShard,
     "Take only the K-th of N parts of the files."},
    {"--base", "", "REV", in(Review), &Options::Base, "The git revision to compare with."},
    {"--detect", "", "", in(Devices), &Options::Detect, "Match this machine's GPUs by PCI id."},
    {"--schema", "", "", in(Devices), &Options::Schema, "Print the JSON Schema of device files."},
};

constexpr OptionInfo Assumptions[] = {
    {"--param", "", "[FUNCTION:]NAME=VALUE", Analysing, &Options::Params,
     "Bind a size, spelt as in the source: n=1e6, 'v.size()=4096', solve:grid.nx=512. May repeat."},
    {"--argv", "", "WORDS", Analysing, &Options::Argv,
     "The arguments that the program would be run with, after its name."},
    {"--run-dir", "", "FOLDER", Analysing, &Options::RunDirectory,
     "Where the program would run, and find its input files. By default, here."},
    {"--function", "", "NAME", Analysing, &Options::Functions,
     "Only the regions of this function, plain or qualified. May repeat."},
    {"--device", "", "NAME", Analysing, &Options::Devices,
     "A GPU that 'devices' lists, a YAML file, a PCI address or auto. May repeat."},
    {"--host", "", "NAME", Analysing, &Options::Host,
     "A host that 'devices' lists, or a YAML file."},
    {"--baseline", "", "NAME", Analysing, &Options::Baseline,
     "The GPU that existing kernels run on now, for a speed-up from GPU to GPU."},
    {"--toolchain", "", "NAME", Analysing, &Options::Toolchain,
     "The offloading compiler. By default it follows the programming model."},
    {"--timings", "", "FILE", Analysing, &Options::Timings,
     "Measured times, as CSV, that replace the host's or the baseline's."},
    {"--threshold", "", "NAME=SHARE", Analysing, &Options::Thresholds,
     "Move a threshold of the advice: launch, dram, occupancy, coalescing or fp64. May repeat."},
    {"--profile", "", "FILE", Analysing, &Options::Profile,
     "Take trips and branch rates that depend on data from the JSON of gcov or llvm-cov."},
    {"--guess", "", "NAME=VALUE", Analysing, &Options::Guesses,
     "Replace a guess of the forecasts, such as row-length=27 or branch-rate=10%..30%. May "
     "repeat."},
};

constexpr OptionInfo Output[] = {
    {"--format", "", "text|json|html|sarif|markdown|csv|codequality", Rendering | in(Devices),
     &Options::Format, "By default it follows the name given to -o."},
    {"--output", "-o", "PATH", Everywhere, &Options::OutputPath,
     "Write there in place of standard output."},
    {"--explain", "", "[REGION]", in(Analyze, Report), &Options::Explain,
     "Show the working of a region, named by id, function or FILE:LINE; else of the best."},
    {"--sweep", "", "NAME=FROM..TO", in(Analyze), &Options::Sweep,
     "Show the speed-up over a range of one size: n=1e3..1e9."},
    {"--all", "", "", Rendering | in(Rewrite), &Options::All,
     "Show every region; in a rewrite, take every safe one, profitable or not."},
    {"--stats", "", "", in(Analyze, Report), &Options::Stats,
     "Rank the reasons for unknown figures."},
    {"--fix", "", "", in(Analyze), &Options::Fix, "Apply the findings' fixes to the files."},
    {"--verify", "", "", in(Analyze, Rewrite), &Options::Verify,
     "Before a rewrite or --fix writes, build and run the program with and without the edits."},
    {"--force", "", "", in(Rewrite), &Options::Force,
     "Overwrite files in -o that have been changed."},
    {"--diff", "", "", in(Rewrite), &Options::Diff, "Print a patch in place of writing files."},
    {"--fail-on", "", "CONDITION", in(Analyze, Review, Compare), &Options::FailOn,
     "Exit with 1 on: findings, warning, error or a finding's name; when comparing, regression."},
    {"--artifacts", "", "FOLDER", in(Review), &Options::Artifacts,
     "Also write what a bot posts: the summary, suggestions, SARIF and a Code Quality report."},
    {"--depfile", "", "FILE", in(Summarize), &Options::Depfile,
     "Write the files that were read, as a rule for make or ninja."},
    {"--color", "", "auto|always|never", Everywhere, readColor, "By default, on a terminal."},
    {"--dump", "", "commands|code|effects|sets|residency|plan", in(Analyze), &Options::Dump,
     "Print the commands as translated for Clang, or an internal form of the program."},
};

constexpr OptionInfo Running[] = {
    {"--jobs", "-j", "N", Parsing, &Options::Jobs,
     "Work on N files at once. By default, one for each core."},
    {"--no-cache", "", "", Parsing, &Options::NoCache, "Neither read nor write the cache."},
    {"--cache-dir", "", "FOLDER", Parsing, &Options::CacheDirectory,
     "By default ~/.cache/offload-estimate, or below $XDG_CACHE_HOME."},
    {"--cache-size", "", "MIB", Parsing, &Options::CacheMiB, "By default 1024."},
    {"--quiet", "-q", "", Everywhere, &Options::Quiet, "Print no progress and no notes."},
    {"--help", "-h", "", Everywhere, &Options::Help, "Show the options."},
    {"--version", "", "", Everywhere, &Options::Version, "Show the version."},
};

constexpr OptionGroup Groups[] = {{"Input", Input},
                                  {"Sizes and machines", Assumptions},
                                  {"Output", Output},
                                  {"Running", Running}};

} // namespace

llvm::SmallVector<llvm::StringRef> OptionInfo::choices() const {
  llvm::SmallVector<llvm::StringRef> Words;
  if (Value.contains('|'))
    Value.split(Words, '|');
  return Words;
}

llvm::ArrayRef<SubcommandInfo> subcommands() { return Subcommands; }

llvm::ArrayRef<OptionGroup> optionGroups() { return Groups; }

std::vector<const OptionInfo *> allOptions() {
  std::vector<const OptionInfo *> All;
  for (const OptionGroup &Group : Groups)
    llvm::append_range(All, llvm::make_pointer_range(Group.Members));
  return All;
}

} // namespace offload::driver
