//===- Matching.cpp - Finding the same things in two results --------------===//

#include "analyzer/report/Matching.h"

#include "analyzer/report/Sources.h"

namespace offload::report {
namespace {

using namespace result;
using Renames = std::map<std::string, std::string>;

/// As in git, a file that keeps half of its lines was renamed.
constexpr double LeastLikeness = 0.5;

std::string withoutBlanks(llvm::StringRef Text) {
  std::string Kept;
  llvm::copy_if(Text, std::back_inserter(Kept), [](char C) { return !llvm::isSpace(C); });
  return Kept;
}

/// One of the two results, with its files under their newer names.
class Side {
public:
  Side(const Result &R, Renames Renamed) : Files(R), Renamed(std::move(Renamed)) {}

  std::string file(const Location &Where) const {
    const auto Found = Renamed.find(Where.File.str());
    return Found == Renamed.end() ? Where.File.str() : Found->second;
  }

  std::string text(const Location &Where, unsigned EndLine = 0) const {
    std::string Text;
    const unsigned Last = std::min(std::max(EndLine, Where.Line), Files.lineCount(Where.File));
    for (unsigned Line = Where.Line; Line <= Last; ++Line)
      Text += withoutBlanks(Files.line(Where.File, Line));
    return Text;
  }

private:
  Sources Files;
  Renames Renamed;
};

/// Each file's lines, or without its text the ids of its regions.
std::map<llvm::StringRef, std::set<std::string>> contentsOf(const Result &R) {
  std::map<llvm::StringRef, std::set<std::string>> Contents;
  for (const Source &File : R.Sources)
    for (const llvm::StringRef Line : llvm::split(File.Text, '\n'))
      Contents[File.File].insert(withoutBlanks(Line));
  for (const Region &Item : R.Regions)
    Contents[Item.Where.File].insert(Item.Id);
  return Contents;
}

Renames findRenames(const Result &Before, const Result &After, Renames Known) {
  const auto Old = contentsOf(Before);
  auto New = contentsOf(After);
  std::vector<llvm::StringRef> Gone;
  for (const llvm::StringRef File : llvm::make_first_range(Old)) {
    const auto Given = Known.find(File.str());
    if (New.erase(Given == Known.end() ? File : llvm::StringRef(Given->second)) == 0)
      Gone.push_back(File);
  }
  for (const llvm::StringRef File : Gone) {
    const std::set<std::string> &Lines = Old.at(File);
    std::pair<double, llvm::StringRef> Best{LeastLikeness, ""};
    for (const auto &Other : New) {
      const auto Shared = llvm::count_if(Lines, [&](auto &L) { return Other.second.contains(L); });
      const size_t Larger = std::max(Lines.size(), Other.second.size());
      Best =
          std::max(Best, {static_cast<double>(Shared) / static_cast<double>(Larger), Other.first});
    }
    if (New.erase(Best.second) != 0)
      Known[File.str()] = Best.second;
  }
  return Known;
}

template <typename... Parts> std::string key(const Parts &...Each) {
  return llvm::join_items('\0', Each...);
}

/// Gives a thing's key for each pass. An empty key matches nothing.
template <typename T> using KeysOf = std::vector<std::string> (*)(const T &, const Side &);

/// Null if other keys have taken all of \p Queue.
template <typename T>
const T *takeFirstFree(std::deque<const T *> &Queue, llvm::DenseSet<const T *> &Taken) {
  while (!Queue.empty()) {
    const T *First = Queue.front();
    Queue.pop_front();
    if (Taken.insert(First).second)
      return First;
  }
  return nullptr;
}

template <typename T>
Matched<T> pairUp(const std::vector<T> &Old, const Side &OldSide, const std::vector<T> &New,
                  const Side &NewSide, KeysOf<T> Keys) {
  llvm::StringMap<std::deque<const T *>> Waiting; // By pass and key.
  for (const T &Item : Old)
    for (const auto &[Pass, Key] : llvm::enumerate(Keys(Item, OldSide)))
      if (!Key.empty())
        Waiting[key(std::to_string(Pass), Key)].push_back(&Item);
  std::vector<std::vector<std::string>> NewKeys;
  for (const T &Item : New)
    NewKeys.push_back(Keys(Item, NewSide));

  std::vector<const T *> Partners(New.size());
  llvm::DenseSet<const T *> Taken;
  for (size_t Pass = 0; !New.empty() && Pass < NewKeys.front().size(); ++Pass)
    for (auto [Partner, Own] : llvm::zip(Partners, NewKeys))
      if (!Partner)
        Partner = takeFirstFree(Waiting[key(std::to_string(Pass), Own[Pass])], Taken);

  Matched<T> Found;
  for (const auto &[Partner, Item] : llvm::zip(Partners, New)) {
    if (Partner)
      Found.Pairs.emplace_back(Partner, &Item);
    else
      Found.Added.push_back(&Item);
  }
  for (const T &Item : Old)
    if (!Taken.contains(&Item))
      Found.Removed.push_back(&Item);
  return Found;
}

/// Every program has a 'main', so that name alone says nothing.
std::string anywhere(llvm::StringRef Function, std::string Key) {
  return Function == "main" ? "" : std::move(Key);
}

std::vector<std::string> regionKeys(const Region &R, const Side &Where) {
  std::set<llvm::StringRef> Names;
  for (const ArrayUse &Array : R.Arrays)
    Names.insert(Array.Name);
  const std::string File = Where.file(R.Where), Owner = key(R.Function, R.Instantiation);
  const std::string Text = Where.text(R.Where, R.EndLine);
  const std::string Arrays = key(llvm::join(Names, ","), R.Parent.empty() ? "outer" : "inner");
  const bool HasText = !Text.empty();
  return {HasText ? key(File, Owner, Text) : "",
          HasText ? anywhere(R.Function, key(Owner, Text)) : "",
          key(File, R.Id, Arrays),
          key(File, Owner, Arrays, R.Kind),
          key(File, Owner, Arrays),
          HasText ? key(File, R.Instantiation, Text) : "",
          key(File, R.Id, R.Kind),
          anywhere(R.Function, key(R.Id, Arrays))};
}

std::vector<std::string> functionKeys(const Function &F, const Side &Where) {
  const std::string Name = key(F.Name, F.QualifiedName, F.Instantiation);
  return {key(Where.file(F.Where), Name), anywhere(F.Name, Name)};
}

std::vector<std::string> findingKeys(const Finding &F, const Side &Where) {
  // Figures in a message change with the sizes, and performance findings have no subject.
  std::string About = F.Subject;
  if (About.empty() && F.Level != Severity::Remark)
    llvm::copy_if(F.Message, std::back_inserter(About), [](char C) { return !llvm::isDigit(C); });
  const std::string File = Where.file(F.Where), Text = Where.text(F.Where);
  std::string Shape; // What renaming a variable leaves of the line.
  llvm::copy_if(Text, std::back_inserter(Shape),
                [](char C) { return llvm::isPunct(C) && C != '_'; });
  return {key(F.Name, File, F.Function, About, Text), key(F.Name, File, F.Function, About),
          anywhere(F.Function, key(F.Name, F.Function, About)),
          Text.empty() ? "" : key(F.Name, About, Text),
          Text.empty() ? "" : key(F.Name, File, F.Function, Shape)};
}

std::vector<std::string> planKeys(const Plan &P, const Side &Where) {
  return {key(Where.file(P.Where), P.Root, P.Device)};
}

} // namespace

Matching match(const Result &Before, const Result &After, const Renames &Renamed) {
  const Side Old(Before, findRenames(Before, After, Renamed)), New(After, {});
  return {pairUp(Before.Regions, Old, After.Regions, New, regionKeys),
          pairUp(Before.Functions, Old, After.Functions, New, functionKeys),
          pairUp(Before.Findings, Old, After.Findings, New, findingKeys),
          pairUp(Before.Plans, Old, After.Plans, New, planKeys)};
}

} // namespace offload::report
