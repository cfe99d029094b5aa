// Libraries for data files and for timing. They reach only what they are handed, wherever their
// headers lie, and so leave the program's sizes as they are.

#include "analyzer/frontend/models/libc/Libc.h"

namespace offload::frontend::models::libc {

using namespace clang;

ir::Type loneNumber(const Call &Site, size_t Index) {
  const clang::Expr *Written = Site.expression(Index);
  const auto *Address = Written ? dyn_cast<UnaryOperator>(Written->IgnoreParenCasts()) : nullptr;
  const clang::Expr *Value = Address && Address->getOpcode() == UO_AddrOf
                                 ? Address->getSubExpr()->IgnoreParens()
                                 : nullptr;
  return isa_and_nonnull<DeclRefExpr, MemberExpr>(Value) && Value->getType()->isArithmeticType()
             ? Site.Lowerer.typeOf(Value->getType())
             : ir::Type();
}

/// A number that a library returns through `&x` replaces only x, not the record that holds it.
static Outcome touchArguments(Call &Site, ir::Obstacle Kind, const llvm::Twine &Reason) {
  if (Site.hasSelf())
    return std::nullopt;
  std::vector<ir::Value> Touched;
  uint64_t ReadOnly = 0;
  for (size_t Index = 0; Index < Site.size(); ++Index) {
    const ir::Type Number = loneNumber(Site, Index);
    const bool IsRead = pointsToConstant(Index < Site.Callee->getNumParams()
                                             ? Site.Callee->getParamDecl(Index)->getType()
                                             : Site.type(Index));
    if (Number.Bytes && !IsRead) {
      Site.Lowerer.input(Site.scalar(Index), Number);
      continue;
    }
    ReadOnly |= IsRead ? readOnlyBit(Touched.size()) : 0;
    Touched.push_back(Site.operand(Index).Val);
  }
  Site.Lowerer.opaque(Kind, Reason, std::move(Touched)).ReadOnly = ReadOnly;
  return Site.unknownResult();
}

void addOutputLibraries(Registry &Into) {
  for (const llvm::StringRef Prefix : llvm::split("H5A H5D H5E H5F H5G H5L H5O H5P H5S H5T H5open "
                                                  "H5close H5check nc_ ncmpi_ adios2_ DBPut",
                                                  ' '))
    Into.addPrefix(Prefix, [](Call &Site) {
      return touchArguments(Site, ir::Obstacle::InputOutput,
                            "does input or output ('" + Site.name() + "')");
    });
  for (const llvm::StringRef Prefix :
       llvm::split("GPTL PAPI_ likwid_marker cali_ __itt_ nvtx roctx", ' '))
    Into.addPrefix(Prefix, [](Call &Site) {
      return touchArguments(Site, ir::Obstacle::HostLibrary,
                            "calls '" + Site.name() + "', which only the host has");
    });
}

} // namespace offload::frontend::models::libc
