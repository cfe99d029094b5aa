#include "analyzer/advice/plan/Updates.h"

#include "analyzer/advice/plan/Sections.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::advice::plan {
namespace {

using polyhedral::Section;
using Sections = std::vector<Section>;

/// Each copy has a latency, so more elements than this travel as one section.
constexpr size_t MaxSingleElements = 8;
/// So do elements that lie within this many bytes.
constexpr int64_t NearBytes = 64;

/// What to fetch before some host code, and to send after it.
struct Exchange {
  Sections Fetched, Sent;
};

void addOnce(Sections &Into, const Section &Part) {
  if (llvm::none_of(Into, [&](const Section &Section) {
        return Section.Begin == Part.Begin && Section.End == Part.End;
      }))
    Into.push_back(Part);
}

bool surelyRuns(const ir::Loop &Repeated) {
  return !Repeated.StopsEarly && less(Repeated.Begin, Repeated.End) == 1;
}

/// Whether \p Copy is made each time that \p Host runs.
bool isCertain(const Update &Copy, const Step &Host) {
  return Copy.Path.size() == Host.Around.size() + 1 && !Copy.Path.back()->as<ir::Branch>();
}

/// Whether no branch, and no loop that its subscript does not follow, can skip a write.
bool alwaysWrites(const Step &At, const ir::Object *Target) {
  bool Always = true;
  forEachNode(At.Nodes, [&](ir::Path Inner) {
    const auto *Element = Inner.back()->as<ir::Access>();
    if (!Element || !Element->Write || Element->At.Target != Target)
      return;
    for (const ir::Node *Outer : Inner) {
      const auto *Repeated = Outer->as<ir::Loop>();
      Always &= Repeated ? surelyRuns(*Repeated) ||
                               (Element->At.Offset.loops() & loopBit(Repeated->Depth))
                         : !Outer->as<ir::Branch>();
    }
  });
  return Always;
}

class Updater {
public:
  Updater(FunctionSteps &Steps, const Residence &Stay, Notation &Source,
          const FunctionLayout &Layout)
      : Steps(Steps), Stay(Stay), Arrays(Stay.Arrays), Source(Source), Layout(Layout) {}

  std::variant<Upkeep, std::string> run() && {
    Made.EndsNewer = Stay.Newer;
    if (!follow(Stay.Within, Made.EndsNewer))
      return std::move(Failure);
    return std::move(Made);
  }

private:
  bool fail(std::string Why) {
    Failure = std::move(Why);
    return false;
  }
  std::string name() const { return quoted(Arrays.front()->Name); }

  bool hasOneName() const { return Arrays.size() == 1 && !Layout.Overlaps; }

  /// \p Newer is whether the device's copy may be the newer one: before the block, then after.
  bool follow(Run Block, bool &Newer) {
    size_t FirstUnread = Made.Updates.size(); // Nothing has read what was sent from here on.
    for (const Step &Op : Block) {
      const Touch Does = touchOf(Op, Arrays);
      if (Op.Kind == Step::Kind::Host) {
        if ((Does.HostWrites || (Does.Host && Newer)) && !followHost(Op, Newer, FirstUnread))
          return false;
        continue;
      }
      if (Op.Kind == Step::Kind::Kernel && Does.Host && !Does.Device && (Newer || Does.HostWrites))
        return fail("it uses one element of " + name() + ", which is on the device");
      if (Op.Kind == Step::Kind::Call)
        Made.Calls.emplace_back(&Op, Newer);
      dropSends(FirstUnread, Made.Updates.size(),
                [&](const Section &Sent) { return fills(Op, Sent); });
      if (Does.DeviceWrites)
        OnHost.clear();
      if (Op.Kind != Step::Kind::Nest)
        Newer |= Does.DeviceWrites;
      else if (!followNest(Op, Newer))
        return false;
      if (Does.Device || Does.Host)
        FirstUnread = Made.Updates.size();
    }
    return true;
  }

  bool followNest(const Step &Nest, bool &Newer) {
    const auto *Repeated = Nest.Nodes.front().as<ir::Loop>();
    bool After = Newer && Repeated && !surelyRuns(*Repeated);
    for (const std::vector<Step> &Inner : Nest.Blocks) {
      const size_t Updates = Made.Updates.size(), Calls = Made.Calls.size();
      bool AtEnd = Newer;
      auto Follow = [&] {
        const llvm::SaveAndRestore Outside(OnHost);
        return follow(Inner, AtEnd);
      };
      if (!Follow())
        return false;
      // A loop's later trips see what its earlier ones wrote.
      if (Repeated && AtEnd && !Newer) {
        Made.Updates.resize(Updates);
        Made.Calls.resize(Calls);
        if (!Follow())
          return false;
      }
      After |= AtEnd;
    }
    Newer = After;
    return true;
  }

  bool followHost(const Step &Host, bool &Newer, size_t &FirstUnread) {
    const size_t Before = Made.Updates.size();
    if (!surroundPieces(Host, Newer) && !surround(Host, Newer))
      return false;
    const std::vector<Update> Own(Made.Updates.begin() + std::ptrdiff_t(Before),
                                  Made.Updates.end());
    auto Copies = [&](const Section &Part) {
      return hasOneName() && llvm::any_of(Own, [&](const Update &Update) {
               return isCertain(Update, Host) && covers(Update.Part.Bytes, Part);
             });
    };
    for (const auto &[Index, Update] : llvm::enumerate(Own)) {
      if (Update.Fetches)
        FirstUnread = Before + Index + 1;
      if (hasOneName() && isCertain(Update, Host))
        OnHost.push_back(Update.Part.Bytes);
    }
    dropSends(FirstUnread, Before, Copies);
    const std::optional<Expr> Extent = extentOf(*Arrays.front());
    if (Stay.Mapped ? Copies(*Stay.Mapped) : Extent && Copies({0, *Extent}))
      Newer = false;
    return true;
  }

  void dropSends(size_t First, size_t End, llvm::function_ref<bool(const Section &)> IsReplaced) {
    while (End-- > First)
      if (IsReplaced(Made.Updates[End].Part.Bytes))
        Made.Updates.erase(Made.Updates.begin() + std::ptrdiff_t(End));
  }

  /// Whether the device writes all of \p Part in \p At, before anything there reads it.
  bool fills(const Step &At, const Section &Part) {
    const Touch Does = touchOf(At, Arrays);
    if (!hasOneName() || !Does.DeviceWrites)
      return false;
    const ir::Object *Target = Arrays.front();
    if (At.Kind == Step::Kind::Nest) {
      const auto *Repeated = At.Nodes.front().as<ir::Loop>();
      return (Repeated ? surelyRuns(*Repeated) : At.Blocks.size() == 1) &&
             fills(*llvm::find_if(At.Blocks.front(),
                                  [&](const Step &Op) { return Op.Touches.contains(Target); }),
                   Part);
    }
    const std::optional<Section> Written = Steps.hullOf(At, Arrays, /*WritesOnly=*/true);
    return !Does.Host && Written && covers(*Written, Part) && alwaysWrites(At, Target) &&
           replaces(At, Part);
  }

  bool replaces(const Step &At, const Section &Part) {
    const polyhedral::ObjectAccesses &Does = Steps.accessesOf(At, Arrays.front());
    const auto Whole =
        polyhedral::ByteSet::interval({Arrays.front(), {}, Part.Begin}, Part.bytes());
    return polyhedral::isEmpty(Steps.Ctx, Does.Exposed | (Whole - Does.Written)) ==
           polyhedral::Answer::Yes;
  }

  /// Only if no two share a statement: a fetch for one would undo what the other has yet to send.
  bool surroundPieces(const Step &Host, bool Newer) {
    const size_t Before = Made.Updates.size();
    Stretch Previous;
    for (const Step &Piece : Host.Pieces) {
      if (const Touch Does = touchOf(Piece, Arrays); !Does.HostWrites && !(Does.Host && Newer))
        continue;
      const Stretch Own = Steps.locate(Piece, Arrays);
      if (!Own.First || (Previous.First && !Source.areApart(Previous, Own)) ||
          !surround(Piece, Newer)) {
        Made.Updates.resize(Before);
        return false;
      }
      Previous = Own;
    }
    return !Host.Pieces.empty();
  }

  /// Takes the smallest exchange that can be written.
  bool surround(const Step &Host, bool Newer) {
    const Stretch Around = Steps.locate(Host, Arrays);
    Failure = "host code between the kernels uses a part of " + name() + " that is not known";
    if (!Around.First)
      return false;
    const Group Named = Arrays.size() > 1 ? Source.usedIn(Layout, Around, Arrays) : Arrays;
    const Update Blank{.Around = Around, .Path = pathToTouches(Host)};
    for (const std::optional<Exchange> &Choice :
         {byElements(Host, Named), byHulls(Host), byMapped(Host)}) {
      const size_t Before = Made.Updates.size();
      if (Choice && (!Newer || add(Blank, Named, Choice->Fetched, /*Fetches=*/true)) &&
          add(Blank, Named, Choice->Sent, /*Fetches=*/false))
        return true;
      Made.Updates.resize(Before);
    }
    return false;
  }

  /// For a few elements that lie far apart, such as a[0] and a[n - 1].
  std::optional<Exchange> byElements(const Step &Host, const Group &Named) {
    Exchange Parts;
    bool Plain = true;
    forEachNode(Host.Nodes, [&](ir::Path At) {
      const ir::Node &Leaf = *At.back();
      forEachTouch(Leaf, [&](const ir::Object *Target, bool Writes) {
        if (!Plain || !llvm::is_contained(Arrays, Target))
          return;
        const auto *Element = Leaf.as<ir::Access>();
        Plain =
            Element && Element->Bytes.constant() && isNameable(Element->At.Offset) &&
            llvm::all_of(At.drop_back(), [&](auto *Node) { return choosesTarget(*Node, Leaf); });
        if (!Plain)
          return;
        const Section Part =
            roundToElements({Element->At.Offset, Element->At.Offset + Element->Bytes}, *Target);
        if (!Writes || Named.size() > 1 || Part.End - Part.Begin != Element->Bytes)
          addOnce(Parts.Fetched, Part);
        if (Writes)
          addOnce(Parts.Sent, Part);
      });
    });
    if (!Plain || std::max(Parts.Fetched.size(), Parts.Sent.size()) > MaxSingleElements)
      return std::nullopt;
    const std::optional<Section> Hull = Steps.hullOf(Host, Arrays);
    const bool AreNear = Hull && Hull->bytes().smallConstant().value_or(INT64_MAX) <= NearBytes;
    if (AreNear && std::max(Parts.Fetched.size(), Parts.Sent.size()) > 1)
      return std::nullopt;
    return Parts;
  }

  /// A section is sent whole, so the bytes in it that the host does not write are fetched first.
  std::optional<Exchange> byHulls(const Step &Host) {
    const std::optional<Section> Touched = Steps.hullOf(Host, Arrays);
    if (!touchOf(Host, Arrays).HostWrites)
      return Touched ? std::optional(Exchange{{*Touched}}) : std::nullopt;
    const std::optional<Section> Sent = Steps.hullOf(Host, Arrays, /*WritesOnly=*/true);
    if (Sent && Arrays.size() == 1 && replaces(Host, *Sent))
      return Exchange{{}, {*Sent}};
    return Touched && Sent ? std::optional(Exchange{{*Touched}, {*Sent}}) : std::nullopt;
  }

  std::optional<Exchange> byMapped(const Step &Host) const {
    if (!Stay.Mapped)
      return std::nullopt;
    const Sections All{*Stay.Mapped};
    return Exchange{All, touchOf(Host, Arrays).HostWrites ? All : Sections()};
  }

  /// An update runs as often as the innermost branch that holds all the accesses.
  NodePath pathToTouches(const Step &Host) const {
    std::optional<NodePath> Common;
    forEachNode(Host.Nodes, [&](ir::Path At) {
      forEachTouch(*At.back(), [&](const ir::Object *Target, bool) {
        if (!llvm::is_contained(Arrays, Target))
          return;
        const size_t Depth =
            At.take_while([&](const ir::Node *Node) {
                const auto *Choice = Node->as<ir::Branch>();
                return Choice && !choosesTarget(*Node, *At.back()) && Choice->Else.empty();
              }).size();
        if (!Common)
          Common = At.take_front(Depth + 1).vec();
        const auto Shared =
            std::mismatch(Common->begin(), Common->end() - 1, At.begin(), At.begin() + Depth);
        Common->erase(Shared.first + 1, Common->end());
      });
    });
    NodePath Path = Host.Around;
    llvm::append_range(Path, *Common);
    return Path;
  }

  bool add(Update Copy, const Group &Named, const Sections &Parts, bool Fetches) {
    Copy.Fetches = Fetches;
    for (const Section &Part : Parts)
      for (const ir::Object *Target : Named) {
        if (Fetches &&
            llvm::any_of(OnHost, [&](const Section &Section) { return covers(Section, Part); }))
          continue;
        Copy.Part = {Target, Part, Arrays.size() > 1};
        if (auto Why = Source.check(Layout, Copy))
          return fail(*Why);
        Made.Updates.push_back(Copy);
      }
    return true;
  }

  FunctionSteps &Steps;
  const Residence &Stay;
  const Group &Arrays;
  Notation &Source;
  const FunctionLayout &Layout;
  Upkeep Made;
  Sections OnHost; ///< Copied either way since the device last wrote.
  std::string Failure;
};

} // namespace

std::variant<Upkeep, std::string> keepCurrent(FunctionSteps &Steps, const Residence &Stay,
                                              Notation &Source, const FunctionLayout &Layout) {
  return Updater(Steps, Stay, Source, Layout).run();
}

} // namespace offload::advice::plan
