#include "analyzer/advice/plan/Asides.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/residency/placement/Uses.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {
namespace {

bool isInAside(StatementId Loop, unsigned Offset) {
  return llvm::any_of(Loop->Loop->Code.Asides,
                      [&](const ir::DeviceCode::Aside &Own) { return Own.Over.holds(Offset); });
}

llvm::DenseSet<const ir::Object *> touchedBy(const ir::Block &Nodes, bool OnlyWrites) {
  llvm::DenseSet<const ir::Object *> Found;
  ir::walk(Nodes, [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>(); Touch && (Touch->Write || !OnlyWrites))
      Found.insert(Touch->At.Target);
    if (const auto *Hidden = At.back()->as<ir::Opaque>()) {
      Found.insert_range(Hidden->Writes);
      if (!OnlyWrites)
        Found.insert_range(Hidden->Reads);
    }
    return true;
  });
  return Found;
}

/// Whether all that \p Effect does is to read and write the objects that it lists.
bool isContained(const ir::Node &Effect) {
  const auto *Hidden = Effect.as<ir::Opaque>();
  using enum ir::Obstacle;
  return Effect.as<ir::Access>() || Effect.as<ir::Work>() || Effect.as<ir::Fits>() ||
         (Hidden && !Hidden->Unbounded &&
          llvm::is_contained({InputOutput, HostLibrary}, Hidden->Kind));
}

class AsideMover {
public:
  AsideMover(ir::EffectTree &Tree, ir::Tracer &Source) : Tree(Tree), Source(Source) {}

  /// Inner loops come first, so what leaves one may then leave those around it.
  void visit(ir::Block &Nodes) {
    for (size_t Index = 0; Index < Nodes.size(); ++Index) {
      for (ir::Block *Inner : ir::children(Nodes[Index]))
        visit(*Inner);
      auto *Marked = Nodes[Index].as<ir::Region>();
      const ir::Node *Own = Marked ? ownLoopOf(*Marked) : nullptr;
      if (!Own)
        continue;
      const StatementId Loop = placement::statementAt(Source, Tree.Sites[Own->Site]);
      if (!Loop->Loop || Loop->Loop->Code.Asides.empty())
        continue;
      ir::Block Taken;
      take(Marked->Body, Loop, Tree.Sites[Own->Site].Caller, Taken);
      forgetScalars(Marked->Body, Taken);
      for (const ir::Node &Effect : Taken)
        if (std::optional<ir::Node> Rough = withoutSubscripts(Effect))
          Nodes.insert(Nodes.begin() + static_cast<ptrdiff_t>(++Index), std::move(*Rough));
    }
  }

private:
  /// \p Call is the site of the call that runs \p Loop.
  bool belongsToAside(unsigned Site, StatementId Loop, unsigned Call) const {
    while (Site != Call && (Tree.Sites[Site].Caller != Call || !Tree.Sites[Site].Statement)) {
      if (Site == 0)
        return false;
      Site = Tree.Sites[Site].Caller;
    }
    return Site != Call && isInAside(Loop, Tree.Sites[Site].Statement);
  }

  /// What is not contained stays, and so keeps the loop on the host.
  void take(ir::Block &Nodes, StatementId Loop, unsigned Call, ir::Block &Taken) const {
    llvm::erase_if(Nodes, [&](ir::Node &Effect) {
      for (ir::Block *Inner : ir::children(Effect))
        take(*Inner, Loop, Call, Taken);
      const bool Goes = isContained(Effect) && belongsToAside(Effect.Site, Loop, Call);
      if (Goes)
        Taken.push_back(Effect);
      return Goes;
    });
  }

  /// A scalar that only \p Taken writes, such as a timer's, is not carried by the kernel.
  static void forgetScalars(ir::Block &Nodes, const ir::Block &Taken) {
    const auto Aside = touchedBy(Taken, /*OnlyWrites=*/true),
               Rest = touchedBy(Nodes, /*OnlyWrites=*/true);
    auto Forget = [&](auto &Self, ir::Block &Inner) -> void {
      for (ir::Node &Effect : Inner) {
        if (auto *Loop = Effect.as<ir::Loop>())
          llvm::erase_if(Loop->Carried, [&](const ir::CarriedScalar &Scalar) {
            return Aside.contains(Scalar.At.Target) && !Rest.contains(Scalar.At.Target) &&
                   Scalar.At.Target->Kind == ir::Object::Storage::Global;
          });
        for (ir::Block *Child : ir::children(Effect))
          Self(Self, *Child);
      }
    };
    Forget(Forget, Nodes);
  }

  /// Outside the loop, its counter means nothing.
  static std::optional<ir::Node> withoutSubscripts(const ir::Node &Effect) {
    ir::Opaque Made{ir::Obstacle::HostLibrary, "has a statement that needs the host"};
    if (const auto *Touch = Effect.as<ir::Access>()) {
      if (Touch->Scalar && !Touch->Write)
        return Touch->At.Offset.loops() ? std::nullopt : std::optional(Effect);
      (Touch->Write ? Made.Writes : Made.Reads).push_back(Touch->At.Target);
    } else if (const auto *Hidden = Effect.as<ir::Opaque>()) {
      Made = *Hidden;
      Made.Arguments.clear();
    } else {
      return std::nullopt;
    }
    ir::Node Rough(Effect.Where, std::move(Made));
    Rough.Site = Effect.Site;
    return Rough;
  }

  ir::EffectTree &Tree;
  ir::Tracer &Source;
};

} // namespace

void moveAsidesOut(ir::EffectTree &Tree, ir::Tracer &Source) {
  AsideMover(Tree, Source).visit(Tree.Body);
}

bool showsIdleAside(const ir::Region &Marked, StatementId Loop, const Bindings &Sizes) {
  if (Loop->Loop->Code.Asides.empty())
    return false;
  bool Found = false;
  ir::walk(Marked.Body, [&](ir::Path At) {
    const Location &Where = At.back()->Where;
    if (const auto *Test = At.back()->as<ir::Branch>();
        Test && Where.File == Loop.Fn->file() && isInAside(Loop, Where.Begin))
      Found |= llvm::any_of(conjuncts(isTrue(Test->Condition)), [&](const Expr &Part) {
        return !(Part.loops() & loopsFrom(ownLoopOf(Marked)->as<ir::Loop>()->Depth)) &&
               Sizes.apply(Part) != 1;
      });
    return !Found;
  });
  return Found;
}

bool reachesAside(const placement::Run &Forecast, StatementId Loop) {
  return llvm::any_of(Forecast.InOrder, [&](const placement::Instance *Statement) {
    return Statement->Source.Fn == Loop.Fn && !Statement->isBody() &&
           isInAside(Loop, Statement->Parent->Source->Over.Begin);
  });
}

std::optional<Refusal> guardAsides(llvm::ArrayRef<ProvedLoop> Instances, Kernel &Into) {
  if (Into.code().Asides.empty())
    return std::nullopt;
  for (const ir::DeviceCode::Aside &Own : Into.code().Asides) {
    for (const std::string &Name : Own.Names)
      if (const Variable *Used = Into.variableNamed(Name);
          Used && Used->Role != Sharing::ReadOnly && Used->Role != Sharing::Member)
        return Refusal{{Into.Loop.Fn->placeOf(Into.Loop.Fn->Syntax.statementAt(Own.Over.Begin)),
                        "it has a statement that needs the host"},
                       "move that out of the loop"};
    if (!llvm::is_contained(Into.Data.Flags, Own.Flag))
      Into.Data.Flags.push_back(Own.Flag);
  }
  for (const ProvedLoop &Proved : Instances) {
    const auto InKernel = touchedBy(Proved.loop().Body, /*OnlyWrites=*/false);
    for (const placement::Instance *Statement :
         placement::inSpan(Proved.Launch->Owner->InOrder, *Proved.Launch))
      for (const auto &[Target, How] : Statement->Own)
        if (!How.OnlyScalars && !InKernel.contains(Target))
          Into.Data.NotMapped.insert(Target);
  }
  return std::nullopt;
}

} // namespace offload::advice::plan
