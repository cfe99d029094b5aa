#include "analyzer/driver/Config.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Sizes.h"
#include "analyzer/frontend/commands/Database.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "costmodel/Yaml.h"

namespace offload::driver {

namespace {

constexpr unsigned FormatVersion = 1;
constexpr unsigned MaxConfigMiB = 1;

/// Our own complaints take the way of yaml-cpp's, to the one handler in parseConfig.
[[noreturn]] void fail(const YAML::Node &At, const llvm::Twine &Cause) {
  throw YAML::Exception(At.Mark(), Cause.str());
}

template <typename Value> Value orFail(llvm::Expected<Value> Parsed, const YAML::Node &At) {
  if (!Parsed)
    fail(At, llvm::toString(Parsed.takeError()));
  return std::move(*Parsed);
}

std::string text(const YAML::Node &Node) {
  if (!Node.IsScalar())
    fail(Node, "expected a single value");
  return Node.Scalar();
}

int64_t number(const YAML::Node &Node, int64_t Least) {
  const std::optional<int64_t> Value = toInt64(orFail(parseSize(text(Node)), Node));
  if (!Value || *Value < Least || *Value > INT32_MAX)
    fail(Node, "expected a number from " + llvm::Twine(Least) + " to " + llvm::Twine(INT32_MAX));
  return *Value;
}

/// A single item may stand for a list of one.
std::vector<YAML::Node> items(const YAML::Node &Node) {
  if (Node.IsSequence())
    return {Node.begin(), Node.end()};
  return {Node};
}

/// A list of words, or one string of them.
std::vector<std::string> words(const YAML::Node &Node) {
  if (!Node.IsSequence())
    return frontend::splitWords(text(Node));
  std::vector<std::string> Words;
  for (const YAML::Node &Item : items(Node))
    Words.push_back(text(Item));
  return Words;
}

using PairReader = llvm::function_ref<void(const YAML::Node &Key, const YAML::Node &Value)>;

void forEachPair(const YAML::Node &Map, PairReader Read) {
  if (!Map.IsMap() && !Map.IsNull())
    fail(Map, "expected 'key: value' pairs");
  llvm::StringSet<> Seen;
  for (const auto &Pair : Map) {
    if (!Seen.insert(text(Pair.first)).second)
      fail(Pair.first, "'" + text(Pair.first) + "' is given twice");
    Read(Pair.first, Pair.second);
  }
}

struct Field {
  llvm::StringRef Name;
  llvm::function_ref<void(const YAML::Node &)> Read;
};

/// Keys match in any letter case, and with '-' or '_'. One with nothing after it changes nothing.
void readFields(const YAML::Node &Map, llvm::ArrayRef<Field> Fields) {
  std::vector<llvm::StringRef> Names;
  for (const Field &Known : Fields)
    Names.push_back(Known.Name);
  forEachPair(Map, [&](const YAML::Node &Key, const YAML::Node &Value) {
    std::string Name = llvm::StringRef(text(Key)).lower();
    llvm::replace(Name, '-', '_');
    const auto Found = llvm::find(Names, Name);
    if (Found == Names.end())
      fail(Key, "unknown key '" + text(Key) + "'" + suggestOrList(Name, Names));
    if (!Value.IsNull())
      Fields[Found - Names.begin()].Read(Value);
  });
}

std::vector<evaluate::DeclaredEffects::Touch> touches(const YAML::Node &List) {
  std::vector<evaluate::DeclaredEffects::Touch> Touches;
  for (const YAML::Node &Item : items(List)) {
    int64_t Argument = 0;
    auto &Touch = Touches.emplace_back();
    readFields(
        Item, {{"argument", [&](auto &Node) { Argument = number(Node, 1); }},
               {"bytes", [&](auto &Node) { Touch.Bytes = number(Node, 1); }},
               {"times_argument", [&](auto &Node) { Touch.CountArgument = number(Node, 1) - 1; }}});
    if (Argument == 0 || Touch.Bytes == 0)
      fail(Item, "expected both 'argument' and 'bytes'");
    Touch.Argument = Argument - 1;
  }
  return Touches;
}

class ConfigReader {
public:
  explicit ConfigReader(llvm::StringRef Path)
      : Path(intern(Path)), Directory(llvm::sys::path::parent_path(this->Path)) {}

  Settings read(const YAML::Node &Root) {
    // First, since a newer format would bring keys that we do not know.
    if (Root.IsMap() && Root["version"])
      checkVersion(Root["version"]);
    readFields(Root, {{"version", checkVersion},
                      {"build", [&](auto &Node) { Config.BuildPath = path(Node); }},
                      {"flags", [&](auto &Node) { Config.ExtraFlags = words(Node); }},
                      {"exclude", [&](auto &Node) { readExclusions(Node); }},
                      {"sizes", [&](auto &Node) { readSizes(Node); }},
                      {"argv", [&](auto &Node) { Config.Inputs.Argv = words(Node); }},
                      {"run_dir", [&](auto &Node) { Config.Run.Directory = path(Node); }},
                      {"functions", [&](auto &Node) { readFunctions(Node); }},
                      {"devices", [&](auto &Node) { readDevices(Node); }},
                      {"host", [&](auto &Node) { Config.Host = machine(Node); }},
                      {"baseline", [&](auto &Node) { Config.Baseline = machine(Node); }},
                      {"toolchain", [&](auto &Node) { Config.Toolchain = machine(Node); }},
                      {"timings", [&](auto &Node) { Config.Timings = path(Node); }},
                      {"thresholds", [&](auto &Node) { readThresholds(Node); }},
                      {"ignore", [&](auto &Node) { readIgnored(Node); }},
                      {"review", [&](auto &Node) { readReview(Node); }}});
    if (!Config.Run.Directory.empty() && !Config.Inputs.Argv)
      Config.Inputs.Argv.emplace();
    if (Config.Run.Directory.empty() && Config.Inputs.Argv)
      Config.Run.Directory = Directory;
    return std::move(Config);
  }

private:
  static void checkVersion(const YAML::Node &Node) {
    if (number(Node, 1) > FormatVersion)
      fail(Node, "version " + text(Node) + " is newer than this program, which reads version " +
                     llvm::Twine(FormatVersion));
  }

  std::string path(const YAML::Node &Node) const {
    return frontend::absolutePath(text(Node), Directory);
  }

  /// A shipped name, or a file beside the configuration.
  std::string machine(const YAML::Node &Node) const {
    const std::string Name = text(Node);
    const std::string Extension = llvm::sys::path::extension(Name).lower();
    const bool IsPath =
        llvm::is_contained(Name, '/') || Extension == ".yaml" || Extension == ".yml";
    return IsPath ? path(Node) : Name;
  }

  void readDevices(const YAML::Node &List) {
    for (const YAML::Node &Item : items(List))
      Config.Devices.push_back(machine(Item));
  }

  void readExclusions(const YAML::Node &List) {
    for (const YAML::Node &Item : items(List))
      Config.Excluded.add(text(Item), Directory);
  }

  void readIgnored(const YAML::Node &List) {
    for (const YAML::Node &Item : items(List)) {
      Config.IgnoredFindings.push_back(llvm::StringRef(text(Item)).lower());
      if (llvm::Error Failure = checkFindingName(Config.IgnoredFindings.back()))
        fail(Item, llvm::toString(std::move(Failure)));
    }
  }

  void readSizes(const YAML::Node &Map) {
    forEachPair(Map, [&](const YAML::Node &Name, const YAML::Node &Value) {
      if (Value.IsNull() &&
          Map.Style() != YAML::EmitterStyle::Flow) // A blank that `init` has left.
        return;
      if (!Value.IsScalar())
        fail(Name, "'" + text(Name) + "' needs a number; inside { }, write it without commas");
      const Location Where{Path, static_cast<unsigned>(Name.Mark().line + 1),
                           static_cast<unsigned>(Name.Mark().column + 1)};
      Config.Inputs.Params.push_back(
          orFail(parseParam(text(Name) + "=" + text(Value), {Where, "is set in the configuration"}),
                 Name));
    });
  }

  void readFunctions(const YAML::Node &Map) {
    forEachPair(Map, [&](const YAML::Node &Name, const YAML::Node &Value) {
      auto &Effects = Config.Inputs.Functions.emplace_back();
      Effects.Function = text(Name);
      readFields(Value, {{"reads", [&](auto &Node) { Effects.Reads = touches(Node); }},
                         {"writes", [&](auto &Node) { Effects.Writes = touches(Node); }}});
    });
  }

  void readThresholds(const YAML::Node &Map) {
    forEachPair(Map, [&](const YAML::Node &Name, const YAML::Node &Value) {
      Config.Thresholds.push_back(text(Name) + "=" + text(Value));
    });
  }

  void readReview(const YAML::Node &Map) {
    const auto Share = [](const YAML::Node &Node) { return orFail(parseShare(text(Node)), Node); };
    report::CompareOptions &Limits = Config.Review;
    readFields(Map, {{"bytes", [&](auto &Node) { Limits.BytesThreshold = Share(Node); }},
                     {"launches", [&](auto &Node) { Limits.LaunchesThreshold = Share(Node); }},
                     {"time", [&](auto &Node) { Limits.TimeThreshold = Share(Node); }}});
  }

  llvm::StringRef Path;
  llvm::StringRef Directory;
  Settings Config;
};

} // namespace

std::optional<std::string> findConfig(llvm::StringRef Directory) {
  return frontend::findAbove(Directory, {".offload-estimate.yaml", ".offload-estimate.yml"});
}

llvm::Expected<Settings> loadConfig(llvm::StringRef Path) {
  auto Text = frontend::readInputFile(Path, MaxConfigMiB);
  if (!Text)
    return Text.takeError();
  return parseConfig(*Text, frontend::absolutePath(Path));
}

llvm::Expected<Settings> parseConfig(const std::string &Text, llvm::StringRef Path) {
  try {
    Settings Config = ConfigReader(Path).read(costmodel::loadYaml(Text));
    Config.Fingerprint = Path.str() + '\0' + Text + '\0';
    return Config;
  } catch (const YAML::Exception &Failure) {
    const bool IsSyntax = dynamic_cast<const YAML::ParserException *>(&Failure) != nullptr;
    return llvm::createStringError(
        frontend::displayPath(Path) + ":" + llvm::Twine(Failure.mark.line + 1) + ": " +
        Failure.msg +
        (IsSyntax ? "; YAML needs plain spaces, not tabs, to indent and after ':'" : ""));
  }
}

} // namespace offload::driver
