#include "analyzer/residency/threads/Records.h"
#include "analyzer/ir/Walk.h"

#include "llvm/ADT/BitVector.h"

namespace offload::residency {

/// A larger block is an array.
constexpr int64_t MostRecordBytes = 1024;

using Accesses = llvm::ArrayRef<const ir::Access *>;

/// The bytes that \p Touch may cover of the record of \p Bytes at \p Record.
static llvm::BitVector partOf(const ir::Access &Touch, const Expr &Record, int64_t Bytes) {
  const auto Begin = (Touch.At.Offset - Record).smallConstant(), Size = Touch.Bytes.smallConstant();
  const bool IsInside = Begin >= 0 && Size >= 0 && *Begin + *Size <= Bytes;
  llvm::BitVector Part(Bytes, !IsInside);
  return IsInside ? Part.set(*Begin, *Begin + *Size) : Part;
}

/// A block copy is a read and then a write. Returns the end that \p Touch is not, if that is the
/// whole of a local variable.
static const ir::Object *variableAtOtherEnd(Accesses All, const ir::Access &Touch) {
  const size_t Index = llvm::find(All, &Touch) - All.begin() + (Touch.Write ? -1 : 1);
  if (!Touch.Bulk || Index >= All.size())
    return nullptr;
  const ir::Access &Other = *All[Index];
  const ir::Object *Variable = Other.At.Target;
  return Other.Bulk && Other.Write != Touch.Write && Variable->Kind == ir::Object::Storage::Local &&
                 Variable->Bytes == Touch.Bytes
             ? Variable
             : nullptr;
}

bool meetsOnlyInUnusedMembers(const ir::Block &Body, const ir::Node &First,
                              const ir::Node &Second) {
  const ir::Access *Store = First.as<ir::Access>(), *Load = Second.as<ir::Access>();
  if (Load->Write)
    std::swap(Store, Load);
  const int64_t Bytes = Store->Bytes.smallConstant().value_or(0);
  if (Load->Write || Bytes <= 0 || Bytes > MostRecordBytes)
    return false;
  std::vector<const ir::Access *> All;
  ir::walk(Body, [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>())
      All.push_back(Touch);
    return true;
  });
  const ir::Object *Own = variableAtOtherEnd(All, *Store), *Other = variableAtOtherEnd(All, *Load);
  if (!Own || (Load->Bulk && !Other))
    return false;

  llvm::BitVector Changed(Bytes, true), Used(Bytes);
  if (!Load->Bulk) {
    const Expr InRecord = mod(Load->At.Offset, Bytes);
    Used = partOf(*Load, Load->At.Offset - InRecord, Bytes);
  }
  for (const auto &[Index, Touch] : llvm::enumerate(All)) {
    if (Touch->At.Target == Other && !Touch->Write)
      Used |= partOf(*Touch, 0, Bytes);
    if (Touch->At.Target != Own || !Touch->Write)
      continue;
    const ir::Access *Source = Index > 0 ? All[Index - 1] : Touch;
    if (variableAtOtherEnd(All, *Source) == Own && Source->At.Target == Store->At.Target &&
        Source->At.Offset == Store->At.Offset && Changed.all())
      Changed.reset();
    else
      Changed |= partOf(*Touch, 0, Bytes);
  }
  return !Changed.anyCommon(Used);
}

} // namespace offload::residency
