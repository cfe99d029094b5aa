#include "costmodel/DeviceFile.h"

#include "costmodel/Fields.h"
#include "costmodel/Nearest.h"
#include "costmodel/Yaml.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace offload::costmodel {
namespace {

/// Aliases can make a small file endless. A real one has three levels and a few hundred keys.
constexpr unsigned DeepestGroup = 4;
constexpr unsigned MostKeys = 10000;

struct Entry {
  std::string Key; ///< In lower case.
  std::string Written;
  YAML::Node Value;
  YAML::Mark Where;
};

/// Reports problems as yaml-cpp does, so that one handler serves both.
[[noreturn]] void reject(const YAML::Mark &Where, const llvm::Twine &Cause) {
  throw YAML::Exception(Where, Cause.str());
}

[[noreturn]] void rejectKey(const Entry &Each, llvm::ArrayRef<std::string> Known) {
  reject(Each.Where, "unknown key '" + Each.Written + "'" + suggestNearest(Each.Key, Known));
}

std::string textOf(const Entry &Each) {
  if (!Each.Value.IsScalar())
    reject(Each.Where, "'" + Each.Written + "' needs one value");
  return llvm::StringRef(Each.Value.Scalar()).trim().str();
}

std::string wordOf(const Entry &Each) { return llvm::StringRef(textOf(Each)).lower(); }

std::vector<std::string> listOf(const Entry &Each) {
  if (!Each.Value.IsSequence())
    return {textOf(Each)};
  std::vector<std::string> Items;
  for (const YAML::Node &Item : Each.Value)
    Items.push_back(textOf({Each.Key, Each.Written, Item, Each.Where}));
  return Items;
}

std::vector<std::string> wordsOf(const Entry &Each) {
  std::vector<std::string> Words = listOf(Each);
  for (std::string &Word : Words)
    Word = llvm::StringRef(Word).lower();
  return Words;
}

template <class Kind> Kind kindOf(const Entry &Each, Kind Last) {
  std::vector<std::string> Known;
  for (unsigned Index = 0; Index <= static_cast<unsigned>(Last); ++Index) {
    Known.push_back(spelling(static_cast<Kind>(Index)).str());
    if (Known.back() == wordOf(Each))
      return static_cast<Kind>(Index);
  }
  reject(Each.Where, "'" + textOf(Each) + "' is not one of " + llvm::join(Known, ", "));
}

const Entry *findEntry(llvm::ArrayRef<Entry> Entries, llvm::StringRef Key) {
  const Entry *Found = llvm::find_if(Entries, [&](const Entry &Each) { return Each.Key == Key; });
  return Found == Entries.end() ? nullptr : Found;
}

class Reader {
public:
  explicit Reader(DeviceFile &File) : File(File) {}

  void read(const YAML::Node &Root) {
    if (!Root.IsMap())
      reject(Root.Mark(), "this is not a device file: it needs keys such as 'name' and 'extends'");
    const std::vector<Entry> Entries = entriesOf({"", "", Root, Root.Mark()});
    if (const Entry *Format = findEntry(Entries, "format");
        Format && textOf(*Format) != std::to_string(DeviceFormat))
      reject(Format->Where, "format " + textOf(*Format) +
                                " is not known to this version, which reads format " +
                                llvm::Twine(DeviceFormat));
    if (const Entry *List = findEntry(Entries, "sources"))
      for (const Entry &Each : entriesOf(*List))
        Sources[Each.Key] = readSource(Each);
    for (const Entry &Each : Entries)
      readTopLevel(Each);
  }

private:
  std::vector<Entry> entriesOf(const Entry &Parent) {
    if (!Parent.Value.IsMap())
      reject(Parent.Where, "'" + Parent.Written + "' needs keys and values");
    std::vector<Entry> Entries;
    for (const auto &Pair : Parent.Value) {
      const std::string &Written = Pair.first.Scalar();
      Entry Each{llvm::StringRef(Written).trim().lower(), Written, Pair.second, Pair.first.Mark()};
      if (++Keys > MostKeys)
        reject(Each.Where, "the file has more than " + llvm::Twine(MostKeys) + " keys");
      if (findEntry(Entries, Each.Key))
        reject(Each.Where, "'" + Written + "' is given twice");
      Entries.push_back(std::move(Each));
    }
    return Entries;
  }

  void readTopLevel(const Entry &Each) {
    if (Each.Key == "kind") {
      File.Is = kindOf(Each, Description::Kind::Toolchain);
    } else if (Each.Key == "name") {
      File.Name = textOf(Each);
    } else if (Each.Key == "title") {
      File.Title = textOf(Each);
    } else if (Each.Key == "extends") {
      File.Extends = textOf(Each);
      File.ExtendsLine = Each.Where.line + 1;
    } else if (Each.Key == "pci_ids") {
      File.PciIds = wordsOf(Each);
    } else if (Each.Key == "default_for") {
      File.DefaultFor = wordsOf(Each);
    } else if (Each.Key != "format" && Each.Key != "sources") {
      if (!Each.Value.IsMap() && !llvm::StringRef(Each.Key).contains('.'))
        rejectKey(Each, {"format", "kind", "name", "title", "extends", "pci_ids", "default_for"});
      readFigures(Each, Each.Key, {Source::Kind::Estimated, "", "no source is given"}, 1);
    }
  }

  Source readSource(const Entry &Named) {
    const std::vector<std::string> Known = {"kind", "title",  "url",    "revision", "page",
                                            "date", "method", "reason", "devices"};
    Source Read;
    Read.Name = Named.Key;
    std::vector<std::string> Parts;
    for (const Entry &Each : entriesOf(Named)) {
      if (!llvm::is_contained(Known, Each.Key))
        rejectKey(Each, Known);
      if (Each.Key == "kind")
        Read.Is = kindOf(Each, Source::Kind::Estimated);
      else if (Each.Key == "devices")
        Read.Devices = wordsOf(Each);
      else if (Each.Key == "revision" || Each.Key == "page")
        Parts.push_back(Each.Key + " " + textOf(Each));
      else
        Parts.push_back(textOf(Each));
    }
    Read.Text = llvm::join(Parts, ", ");
    return Read;
  }

  Source sourceNamed(const Entry &Each) const {
    if (auto Found = Sources.find(wordOf(Each)); Found != Sources.end())
      return Found->second;
    std::vector<std::string> Known(Sources.keys().begin(), Sources.keys().end());
    llvm::sort(Known);
    reject(Each.Where, "the source '" + textOf(Each) + "' is not under 'sources'" +
                           suggestNearest(wordOf(Each), Known));
  }

  /// A figure, or a group of them whose source they share.
  void readFigures(const Entry &Named, const std::string &Key, Source From, unsigned Depth) {
    const unsigned Line = Named.Where.line + 1;
    if (!Named.Value.IsMap()) {
      File.Figures.push_back({Key, textOf(Named), {}, {}, std::move(From), Line});
      return;
    }
    if (Depth > DeepestGroup)
      reject(Named.Where, "unknown key '" + Key + "'");
    const std::vector<Entry> Entries = entriesOf(Named);
    if (const Entry *Cited = findEntry(Entries, "source"))
      From = sourceNamed(*Cited);
    if (findEntry(Entries, "value")) {
      readDetails(Entries, File.Figures.emplace_back(WrittenFigure{Key, "", {}, {}, From, Line}));
      return;
    }
    const size_t Before = File.Figures.size();
    for (const Entry &Each : Entries)
      if (Each.Key != "source")
        readFigures(Each, Key + "." + Each.Key, From, Depth + 1);
    if (File.Figures.size() == Before)
      reject(Named.Where, "'" + Key + "' has no value");
  }

  void readDetails(llvm::ArrayRef<Entry> Entries, WrittenFigure &Into) {
    for (const Entry &Each : Entries) {
      if (Each.Key == "value") {
        Into.Value = textOf(Each);
      } else if (Each.Key == "range") {
        Into.Range = listOf(Each);
        if (Into.Range.size() != 2)
          reject(Each.Where, "'range' needs two values: [LOW, HIGH]");
      } else if (Each.Key == "by_size") {
        for (const Entry &Point : entriesOf(Each))
          Into.BySize.emplace_back(Point.Written, textOf(Point));
      } else if (Each.Value.IsNull() && !Each.Key.empty() && llvm::isDigit(Each.Key.front())) {
        reject(Each.Where, "a comma between braces ends the value; drop it or quote the number");
      } else if (Each.Key != "source") {
        rejectKey(Each, {"value", "range", "by_size", "source"});
      }
    }
  }

  DeviceFile &File;
  llvm::StringMap<Source> Sources;
  unsigned Keys = 0;
};

} // namespace

llvm::Error errorAt(llvm::StringRef File, unsigned Line, const llvm::Twine &Cause) {
  return llvm::createStringError(File + (Line ? ":" + std::to_string(Line) : "") + ": " + Cause);
}

llvm::Expected<DeviceFile> parseDeviceFile(llvm::StringRef Text, llvm::StringRef Path) {
  DeviceFile File;
  File.Path = Path;
  try {
    Reader(File).read(loadYaml(Text.str()));
  } catch (const YAML::Exception &Problem) {
    return errorAt(Path, Problem.mark.line + 1, Problem.msg);
  }
  return File;
}

} // namespace offload::costmodel
