#include "analyzer/residency/placement/Spacing.h"

#include "analyzer/symbolic/Algebra.h"

#include <numeric>

namespace offload::residency::placement {

static Spacing reduced(int64_t Stride, int64_t Offset) {
  return {Stride, Stride ? llvm::mod(Offset, Stride) : Offset};
}

Spacing Spacing::of(const Expr &Offset) {
  constexpr Spacing Anywhere{1, 0};
  int64_t Stride = 0, First = 0;
  for (const Term &Part : Offset.terms()) {
    const std::optional<int64_t> Factor = toInt64(Part.Coefficient);
    if (!Factor || !llvm::isInt<62>(*Factor))
      return Anywhere;
    if (Part.Factors.empty())
      First = *Factor;
    else
      Stride = std::gcd(Stride, *Factor);
  }
  return Offset.denominator() == 1 ? reduced(Stride, First) : Anywhere;
}

Spacing Spacing::joinedWith(Spacing Other) const {
  return reduced(std::gcd(std::gcd(Stride, Other.Stride), First - Other.First), First);
}

bool Spacing::meets(int64_t Bytes, Spacing Other, int64_t OtherBytes) const {
  const auto [Common, Gap] = reduced(std::gcd(Stride, Other.Stride), Other.First - First);
  return Common ? Gap < Bytes || Common - Gap < OtherBytes : -OtherBytes < Gap && Gap < Bytes;
}

} // namespace offload::residency::placement
