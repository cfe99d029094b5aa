#include "analyzer/ir/Names.h"

namespace offload::ir {

std::pair<std::string, std::string> splitInstantiation(llvm::StringRef Name) {
  std::string Bare, Arguments;
  int Nesting = 0;
  for (const char Next : Name) {
    const bool Opens = Next == '<' && !llvm::StringRef(Bare).rtrim('<').ends_with("operator");
    const bool Closes = Next == '>' && Nesting > 0;
    Nesting += Opens - Closes;
    if (Opens && Nesting == 1)
      Arguments += Arguments.empty() ? "" : "; ";
    else if (!Closes || Nesting > 0)
      (Nesting > 0 ? Arguments : Bare) += Next;
  }
  return {Bare, Arguments};
}

} // namespace offload::ir
