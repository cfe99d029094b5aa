#include "analyzer/frontend/models/directives/Construct.h"
#include "analyzer/frontend/models/gpulibs/Libraries.h"

namespace offload::frontend::models::gpulibs {

using namespace clang;
using ir::Value;

namespace {

struct Array {
  size_t Argument = 0;
  llvm::StringRef Count; ///< As the row writes it.
  bool Read = false, Written = false, Certain = true;
  ir::Type Element;
};

/// For ncclFloat16 and its kin; of no bytes for any other name.
ir::Type typeNamed(llvm::StringRef Name) {
  const uint16_t Bytes = llvm::StringSwitch<uint16_t>(Name)
                             .Cases({"ncclInt8", "ncclChar", "ncclUint8"}, 1)
                             .Cases({"ncclFloat16", "ncclHalf", "ncclBfloat16"}, 2)
                             .Cases({"ncclInt32", "ncclInt", "ncclUint32"}, 4)
                             .Cases({"ncclFloat32", "ncclFloat"}, 4)
                             .Cases({"ncclInt64", "ncclUint64", "ncclFloat64", "ncclDouble"}, 8)
                             .Default(0);
  return {ir::TypeKind::Unsigned, Bytes};
}

class RowCall {
public:
  RowCall(Call &Site, const Row &Signature)
      : Site(Site), Lowerer(Site.Lowerer), Does(Signature.Does) {
    Signature.Arguments.split(Words, ' ');
  }

  /// Reads the row against the call's types, and lowers nothing.
  bool fits() {
    if (Site.size() < Words.size())
      return false;
    const auto *Typed = llvm::find(Words, "type");
    for (const auto &[Index, Word] : llvm::enumerate(Words)) {
      const auto [Mode, Count] = Word.split('[');
      const QualType Ty = Site.type(Index);
      if (Count.empty()) {
        if (Word != "_" && Word != "scratch" && !Ty->isIntegralOrEnumerationType())
          return false;
        continue;
      }
      const QualType Element =
          Ty->isArrayType() ? Ty->getAsArrayTypeUnsafe()->getElementType() : Ty->getPointeeType();
      if (Element.isNull())
        return false;
      Array Made{Index,
                 Count.drop_back(),
                 Mode.starts_with("i"),
                 Mode.contains('o'),
                 !Mode.ends_with("?"),
                 Lowerer.typeOf(Element)};
      if (Typed != Words.end())
        Made.Element = typeNamed(enumeratorName(Site, Typed - Words.begin()));
      else if (Made.Element.Bytes == 0)
        Made.Element = {ir::TypeKind::Unsigned,
                        static_cast<uint16_t>(bytesOf(Lowerer.context(), Element))};
      if (Made.Element.Bytes == 0)
        Made.Count = "*";
      Arrays.push_back(Made);
    }
    return true;
  }

  void lower(llvm::StringRef Library) {
    for (const auto &[Index, Word] : llvm::enumerate(Words))
      if (Word != "_")
        Site.operand(Index);
    auto Run = [&] { onDevice(Site, Library, [&] { work(); }); };
    if (Words.front() != "scratch")
      return Run();
    Lowerer.branch(isSet(Site.scalar(0)), Run, [&] {
      Lowerer.assign(Site.address(1), ir::integer(ScratchBytes, Lowerer.typeOf(Site.type(1))));
    });
  }

private:
  /// What CUB asks for depends on the device. No figure counts it, as it never crosses the link.
  static constexpr int64_t ScratchBytes = 1024;

  Value count(llvm::StringRef Text) {
    for (const char Sign : {'+', '-', '*'})
      if (const auto [Left, Right] = Text.split(Sign); !Right.empty())
        return ir::derived(operationNamed(std::string("operator") + Sign), ir::SizeType,
                           {count(Left), count(Right)});
    if (int64_t Number = 0; !Text.getAsInteger(10, Number))
      return ir::integer(Number);
    return sizeArgument(Site, llvm::find(Words, Text) - Words.begin());
  }

  void work() {
    if (Does == Work::Communicates)
      Lowerer.opaque(ir::Obstacle::Communication, "communicates ('" + Site.name() + "')");
    if (Does != Work::RadixSorts)
      return pass();
    Lowerer.countedLoop(ir::integer(Arrays.front().Element.Bytes), [&](const Value &) { pass(); });
  }

  /// Arrays of one length share a loop.
  void pass() {
    llvm::MapVector<llvm::StringRef, std::vector<const Array *>> ByCount;
    for (const Array &Next : Arrays) {
      if (Next.Count != "*")
        ByCount[Next.Count].push_back(&Next);
      else
        Lowerer
            .opaque(ir::Obstacle::Unsupported,
                    "calls '" + Site.name() + "' on an array whose length is not known",
                    {Site.scalar(Next.Argument)})
            .ReadOnly = !Next.Written;
    }
    for (const auto &[Count, Together] : ByCount)
      Lowerer.parallelFor(ir::integer(0), count(Count), [&](const Value &Index) {
        for (const Array *Next : Together)
          if (Next->Certain)
            touch(*Next, Index);
          else
            Lowerer.branch(directives::undecided(Lowerer, Site.name()),
                           [&] { touch(*Next, Index); });
      });
  }

  void touch(const Array &Subject, const Value &Index) {
    const ir::Type Ty = Subject.Element;
    const Value Place = elementAt(Site.scalar(Subject.Argument), Index, Ty);
    Value Used = ir::load(Place, Ty, Site.Where);
    if (Does == Work::Combines && &Subject == &Arrays.front())
      Used = ir::operation(ir::Op::Add, Ty, {std::move(Used), ir::unknown(Ty)}, Site.Where);
    if (Subject.Read)
      Lowerer.emit(ir::StmtKind::Evaluate, {std::move(Used)});
    if (Subject.Written)
      Lowerer.assign(Place, ir::unknown(Ty, (Site.name() + "()").str()));
  }

  Call &Site;
  Lowering &Lowerer;
  Work Does;
  llvm::SmallVector<llvm::StringRef> Words;
  std::vector<Array> Arrays;
};

} // namespace

void onDevice(Call &Site, llvm::StringRef Library, Builder Body) {
  Site.Lowerer.region(Site.mark(ir::RegionKind::LibraryCall, Library), ir::integer(1), Body);
}

void addRows(Registry &Into, llvm::StringRef Library, llvm::ArrayRef<llvm::StringRef> Prefixes,
             llvm::ArrayRef<Row> Rows) {
  for (const Row &Signature : Rows)
    addEach(Into, Prefixes, Signature.Names,
            succeeding([Library, Signature](Call &Site) -> Outcome {
              RowCall Called(Site, Signature);
              if (!Called.fits())
                return std::nullopt;
              Called.lower(Library);
              return Nothing;
            }));
}

} // namespace offload::frontend::models::gpulibs
