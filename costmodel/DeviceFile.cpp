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

[[noreturn]] void rejectKey(const Entry &Entry, llvm::ArrayRef<std::string> Known) {
  reject(Entry.Where, "unknown key '" + Entry.Written + "'" + suggestNearest(Entry.Key, Known));
}

std::string textOf(const Entry &Entry) {
  if (!Entry.Value.IsScalar())
    reject(Entry.Where, "'" + Entry.Written + "' needs one value");
  return llvm::StringRef(Entry.Value.Scalar()).trim().str();
}

std::string wordOf(const Entry &Entry) { return llvm::StringRef(textOf(Entry)).lower(); }

std::vector<std::string> listOf(const Entry &Entry) {
  if (!Entry.Value.IsSequence())
    return {textOf(Entry)};
  std::vector<std::string> Items;
  for (const YAML::Node &Item : Entry.Value)
    Items.push_back(textOf({Entry.Key, Entry.Written, Item, Entry.Where}));
  return Items;
}

std::vector<std::string> wordsOf(const Entry &Entry) {
  std::vector<std::string> Words = listOf(Entry);
  for (std::string &Word : Words)
    Word = llvm::StringRef(Word).lower();
  return Words;
}

template <class Kind> Kind kindOf(const Entry &Entry, Kind Last) {
  std::vector<std::string> Known;
  for (unsigned Index = 0; Index <= static_cast<unsigned>(Last); ++Index) {
    Known.push_back(spelling(static_cast<Kind>(Index)).str());
    if (Known.back() == wordOf(Entry))
      return static_cast<Kind>(Index);
  }
  reject(Entry.Where, "'" + textOf(Entry) + "' is not one of " + llvm::join(Known, ", "));
}

const Entry *findEntry(llvm::ArrayRef<Entry> Entries, llvm::StringRef Key) {
  const Entry *Found = llvm::find_if(Entries, [&](const Entry &Entry) { return Entry.Key == Key; });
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
      for (const Entry &Entry : entriesOf(*List))
        Sources[Entry.Key] = readSource(Entry);
    for (const Entry &Entry : Entries)
      readTopLevel(Entry);
  }

private:
  std::vector<Entry> entriesOf(const Entry &Parent) {
    if (!Parent.Value.IsMap())
      reject(Parent.Where, "'" + Parent.Written + "' needs keys and values");
    std::vector<Entry> Entries;
    for (const auto &Pair : Parent.Value) {
      const std::string &Written = Pair.first.Scalar();
      Entry Entry{llvm::StringRef(Written).trim().lower(), Written, Pair.second, Pair.first.Mark()};
      if (++Keys > MostKeys)
        reject(Entry.Where, "the file has more than " + llvm::Twine(MostKeys) + " keys");
      if (findEntry(Entries, Entry.Key))
        reject(Entry.Where, "'" + Written + "' is given twice");
      Entries.push_back(std::move(Entry));
    }
    return Entries;
  }

  void readTopLevel(const Entry &Entry) {
    if (Entry.Key == "kind") {
      File.Kind = kindOf(Entry, DescriptionKind::Toolchain);
    } else if (Entry.Key == "name") {
      File.Name = textOf(Entry);
    } else if (Entry.Key == "title") {
      File.Title = textOf(Entry);
    } else if (Entry.Key == "extends") {
      File.Extends = textOf(Entry);
      File.ExtendsLine = Entry.Where.line + 1;
    } else if (Entry.Key == "pci_ids") {
      File.PciIds = wordsOf(Entry);
    } else if (Entry.Key == "default_for") {
      File.DefaultFor = wordsOf(Entry);
    } else if (Entry.Key != "format" && Entry.Key != "sources") {
      if (!Entry.Value.IsMap() && !llvm::StringRef(Entry.Key).contains('.'))
        rejectKey(Entry, {"format", "kind", "name", "title", "extends", "pci_ids", "default_for"});
      readFigures(Entry, Entry.Key, {SourceKind::Estimated, "", "no source is given"}, 1);
    }
  }

  Source readSource(const Entry &Named) {
    const std::vector<std::string> Known = {"kind", "title",  "url",    "revision", "page",
                                            "date", "method", "reason", "devices"};
    Source Read;
    Read.Name = Named.Key;
    std::vector<std::string> Parts;
    for (const Entry &Entry : entriesOf(Named)) {
      if (!llvm::is_contained(Known, Entry.Key))
        rejectKey(Entry, Known);
      if (Entry.Key == "kind")
        Read.Kind = kindOf(Entry, SourceKind::Estimated);
      else if (Entry.Key == "devices")
        Read.Devices = wordsOf(Entry);
      else if (Entry.Key == "revision" || Entry.Key == "page")
        Parts.push_back(Entry.Key + " " + textOf(Entry));
      else
        Parts.push_back(textOf(Entry));
    }
    Read.Text = llvm::join(Parts, ", ");
    return Read;
  }

  Source sourceNamed(const Entry &Entry) const {
    if (auto Found = Sources.find(wordOf(Entry)); Found != Sources.end())
      return Found->second;
    std::vector<std::string> Known(Sources.keys().begin(), Sources.keys().end());
    llvm::sort(Known);
    reject(Entry.Where, "the source '" + textOf(Entry) + "' is not under 'sources'" +
                            suggestNearest(wordOf(Entry), Known));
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
    for (const Entry &Entry : Entries)
      if (Entry.Key != "source")
        readFigures(Entry, Key + "." + Entry.Key, From, Depth + 1);
    if (File.Figures.size() == Before)
      reject(Named.Where, "'" + Key + "' has no value");
  }

  void readDetails(llvm::ArrayRef<Entry> Entries, WrittenFigure &Into) {
    for (const Entry &E : Entries) {
      if (E.Key == "value") {
        Into.Value = textOf(E);
      } else if (E.Key == "range") {
        Into.Range = listOf(E);
        if (Into.Range.size() != 2)
          reject(E.Where, "'range' needs two values: [LOW, HIGH]");
      } else if (E.Key == "by_size") {
        for (const Entry &Point : entriesOf(E))
          Into.BySize.emplace_back(Point.Written, textOf(Point));
      } else if (E.Value.IsNull() && !E.Key.empty() && llvm::isDigit(E.Key.front())) {
        reject(E.Where, "a comma between braces ends the value; drop it or quote the number");
      } else if (E.Key != "source") {
        rejectKey(E, {"value", "range", "by_size", "source"});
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
