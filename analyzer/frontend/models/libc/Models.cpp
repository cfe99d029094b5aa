// The C library, and builtins that only advise the compiler.

#include "analyzer/frontend/models/libc/Libc.h"

#include "clang/AST/Attr.h"

namespace offload::frontend::models::libc {

void addEach(Registry &Into, llvm::StringRef Names, const Model &Lower) {
  for (const llvm::StringRef Name : llvm::split(Names, ' '))
    Into.add({Name, ("std::" + Name).str(), ("__builtin_" + Name).str()}, Lower);
}

Model taking(size_t Arguments, Model Lower) {
  return [Arguments, Lower = std::move(Lower)](Call &Site) {
    return Site.size() >= Arguments ? Lower(Site) : std::nullopt;
  };
}

/// A function that runs before main stands for the initialiser of a global of its own.
static void addConstructors(UnitLowering &Unit, ir::Unit &Out) {
  for (const clang::Decl *Declared : Unit.context().getTranslationUnitDecl()->noload_decls())
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Declared);
        Function && Function->hasAttr<clang::ConstructorAttr>() &&
        Function->doesThisDeclarationHaveABody()) {
      const std::string Key = Unit.require(*Function).str();
      Out.Globals.push_back({.Key = "start of " + Key, .Defined = true, .Initialiser = Key});
    }
}

void addModels(Registry &Into) {
  addMaths(Into);
  addMemory(Into);
  addInputOutput(Into);
  addText(Into);
  Into.Units.emplace_back(addConstructors);
  addOutputLibraries(Into);
  addAtomics(Into);
  Into.add({"__builtin_expect", "__builtin_expect_with_probability", "__builtin_assume_aligned",
            "__builtin_unpredictable", "__builtin_launder"},
           [](Call &Site) { return Site.scalar(0); });
  Into.add("__builtin_addressof", [](Call &Site) { return Site.address(0); });
  Into.add({"__builtin_assume", "__builtin_prefetch", "__assume_aligned", "_mm_prefetch",
            "__builtin_va_start", "__builtin_va_end", "__builtin_va_copy"},
           [](Call &) { return Nothing; });
}

} // namespace offload::frontend::models::libc
