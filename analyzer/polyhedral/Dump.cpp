#include "analyzer/polyhedral/Dump.h"
#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/symbolic/Print.h"

namespace offload::polyhedral {

static void dump(llvm::StringRef Verb, const ir::Object &Target, const Span &Part,
                 const Bindings &Sizes, llvm::raw_ostream &Out) {
  const Quantity &Bytes = Part.Bytes;
  if (Bytes.Exactness != Bound::Unknown && Bytes.Formula == 0)
    return;
  Out << "    " << Verb << ' ' << (Part.Hull ? describe(Target, *Part.Hull, Sizes) : Target.Name)
      << ", " << (Bytes.Exactness == Bound::Upper ? "at most " : "")
      << (Bytes.Exactness == Bound::Unknown ? "?" : toString(leadingPiece(Bytes.Formula, Sizes)))
      << " bytes\n";
}

void dump(const ir::EffectTree &Tree, llvm::raw_ostream &Out) {
  Context Ctx(Tree, Tree.Sizes);
  Out << "sets of " << Tree.Function << '\n';
  ir::walk(Tree.Body, [&](ir::Path At) {
    const auto *Marked = At.back()->as<ir::Region>();
    if (!Marked)
      return true;
    Out << "  " << At.back()->Where.Line << ": region " << Marked->Mark->Id << '\n';
    for (const ObjectSections &Used : measureSections(Ctx, At).Objects) {
      dump("reads", *Used.Target, Used.Read, Tree.Sizes, Out);
      dump("writes", *Used.Target, Used.Written, Tree.Sizes, Out);
    }
    return true;
  });
}

} // namespace offload::polyhedral
