// The maths library.

#include "analyzer/frontend/lower/FastMath.h"
#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/ir/Dialects.h"

namespace offload::frontend::models::libc {

llvm::StringRef mathFunctions() {
  return "sqrt rsqrt cbrt hypot exp exp2 exp10 expm1 log log2 log10 log1p logb pow "
         "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh sinpi cospi "
         "erf erfc tgamma lgamma j0 j1 jn y0 y1 yn "
         "fabs abs floor ceil trunc round rint nearbyint lround llround lrint llrint "
         "fmod remainder fdim fma fmin fmax copysign ldexp scalbn ilogb nextafter isnan isinf "
         "isfinite isnormal signbit cabs carg creal cimag conj cexp clog cpow csqrt csin ccos";
}

Outcome mathCall(Call &Site, llvm::StringRef Name) {
  const ir::Type Ty = Site.Lowerer.typeOf(Site.resultType());
  for (size_t Index = 0; Index < Site.size(); ++Index)
    if (!Site.Lowerer.isScalar(Site.type(Index)))
      return std::nullopt;
  if (Ty.Kind == ir::TypeKind::None)
    return std::nullopt;

  const bool IsExtreme = (Name == "fmin" || Name == "fmax") && Site.size() == 2;
  std::vector<ir::Value> Arguments;
  for (size_t Index = 0; Index < Site.size(); ++Index)
    Arguments.push_back(IsExtreme ? Site.Lowerer.convert(Site.scalar(Index), Ty)
                                  : Site.scalar(Index));
  if (IsExtreme)
    return ir::operation(Name == "fmin" ? ir::Op::Min : ir::Op::Max, Ty, std::move(Arguments),
                         Site.Where);
  if (Name == "creal" || Name == "cimag")
    return ir::derived(Name, Ty, std::move(Arguments));
  if (usesFastMath(Site.Lowerer, Ty) &&
      (Name == "sqrt" || llvm::is_contained(llvm::split(ir::ApproximatedFunctions, ' '), Name)))
    Name = ir::approximationOf(Name);
  return ir::math(Name == "fabs" ? "abs" : Name, Ty, std::move(Arguments), Site.Where);
}

/// A function that also stores results through its pointer arguments, as sincos does.
static Outcome withOutputs(Call &Site, llvm::ArrayRef<llvm::StringRef> Outputs,
                           llvm::StringRef Result) {
  if (Site.size() != Outputs.size() + 1 || !Site.type(1)->isPointerType())
    return std::nullopt;
  for (const auto &[Index, Name] : llvm::enumerate(Outputs))
    Site.Lowerer.assign(Site.scalar(Index + 1),
                        ir::math(Name, Site.Lowerer.typeOf(Site.type(Index + 1)->getPointeeType()),
                                 {Site.scalar(0)}, Site.Where));
  return Result.empty() ? Nothing
                        : ir::math(Result, Site.Lowerer.typeOf(Site.resultType()), {Site.scalar(0)},
                                   Site.Where);
}

void addMaths(Registry &Into) {
  for (const llvm::StringRef Name : llvm::split(mathFunctions(), ' '))
    addEach(Into, (Name + " " + Name + "f " + Name + "l").str(),
            [Name](Call &Site) { return mathCall(Site, Name); });
  addEach(Into, "labs llabs", [](Call &Site) { return mathCall(Site, "abs"); });
  addEach(Into,
          "isinf_sign fpclassify popcount popcountll clz clzll ctz ctzll tolower toupper "
          "isdigit isalpha isspace isalnum isupper islower ispunct isblank isprint isgraph "
          "iscntrl isxdigit",
          [](Call &Site) { return mathCall(Site, Site.name()); });
  addEach(Into, "sincos sincosf", [](Call &Site) { return withOutputs(Site, {"sin", "cos"}, ""); });
  addEach(Into, "modf modff", [](Call &Site) { return withOutputs(Site, {"trunc"}, "modf"); });
  addEach(Into, "frexp frexpf", [](Call &Site) { return withOutputs(Site, {"ilogb"}, "frexp"); });
}

} // namespace offload::frontend::models::libc
