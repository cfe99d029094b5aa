#include "analyzer/frontend/models/Registry.h"
#include "analyzer/frontend/Types.h"

namespace offload::frontend::models {

#define MODEL_FOLDER(Name)                                                                         \
  namespace Name {                                                                                 \
  void addModels(Registry &Into);                                                                  \
  }
#include "ModelFolders.inc"
#undef MODEL_FOLDER

const Registry &registry() {
  static const Registry *const All = [] {
    auto *Made = new Registry;
#define MODEL_FOLDER(Name) Name::addModels(*Made);
#include "ModelFolders.inc"
    return Made;
  }();
  return *All;
}

/// "a::b::c", "a::b::*", "a::*".
static llvm::SmallVector<std::string, 3> patternsFor(llvm::StringRef Name) {
  llvm::SmallVector<std::string, 3> Patterns{Name.str()};
  for (size_t End = Name.rfind("::"); End != llvm::StringRef::npos; End = Name.rfind("::")) {
    Name = Name.take_front(End);
    Patterns.push_back((Name + "::*").str());
  }
  return Patterns;
}

void Registry::add(std::initializer_list<llvm::StringRef> Names, const Model &Lower) {
  for (const llvm::StringRef Name : Names)
    Models[Name].push_back(Lower);
}

void Registry::addMembers(llvm::ArrayRef<llvm::StringRef> Scopes,
                          std::initializer_list<llvm::StringRef> Members, const Model &Lower) {
  for (const llvm::StringRef Scope : Scopes)
    for (const llvm::StringRef Member : Members)
      add((Scope + "::" + Member).str(), Lower);
}

void Registry::addReadable(std::initializer_list<llvm::StringRef> Names) {
  Readable.insert_range(Names);
}

void Registry::addScalarClass(llvm::StringRef Name,
                              std::function<ir::Type(const clang::CXXRecordDecl &)> As) {
  ScalarClassIdentifiers.insert(Name.substr(Name.rfind(':') + 1));
  ScalarClasses[Name] = std::move(As);
}

llvm::SmallVector<const Model *, 2> Registry::find(llvm::StringRef Name) const {
  llvm::SmallVector<const Model *, 2> Found;
  for (const std::string &Pattern : patternsFor(Name))
    if (auto Entry = Models.find(Pattern); Entry != Models.end())
      llvm::append_range(Found, llvm::make_pointer_range(Entry->second));
  for (const auto &[Prefix, Lower] : ByPrefix)
    if (Name.starts_with(Prefix))
      Found.push_back(&Lower);
  return Found;
}

bool Registry::isReadable(llvm::StringRef Name) const {
  return llvm::any_of(patternsFor(Name),
                      [&](const auto &Pattern) { return Readable.contains(Pattern); });
}

std::string Registry::canonicalName(std::string Name) const {
  for (const auto &[From, To] : Aliases)
    if (Name.starts_with(From))
      Name.replace(0, From.size(), To);
  return Name;
}

ir::Type Registry::scalarClass(const clang::CXXRecordDecl &Class) const {
  if (!Class.getIdentifier() || !ScalarClassIdentifiers.contains(Class.getName()))
    return {};
  auto Entry = ScalarClasses.find(apiName(Class));
  return Entry == ScalarClasses.end() ? ir::Type() : Entry->second(Class);
}

} // namespace offload::frontend::models
