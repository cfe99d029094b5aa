// Allocating, copying and setting memory through the runtime or the driver.

#include "analyzer/frontend/models/cuda/Streams.h"

namespace offload::frontend::models::cuda {

using ir::Direction;
using ir::Space;
using ir::Value;

namespace {

Model allocating(Space AddressSpace) {
  return [AddressSpace](Call &Site) {
    const Value Place = Site.scalar(0);
    Site.Lowerer.assign(Place, Site.Lowerer.allocate(sizeArgument(Site, 1), AddressSpace));
    return Nothing;
  };
}

/// Rows start at multiples of this many bytes on every current device.
constexpr int64_t PitchAlignment = 512;

Value pitchFor(Lowering &Lowerer, const Value &Width) {
  const Value Alignment = ir::integer(PitchAlignment);
  return Lowerer.save((Width + ir::integer(PitchAlignment - 1)) / Alignment * Alignment);
}

/// (&pointer, &pitch, width, height)
Outcome allocatePitched(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Place = Site.scalar(0), Pitch = pitchFor(Lowerer, sizeArgument(Site, 2));
  Lowerer.assign(Site.scalar(1), Pitch);
  Lowerer.assign(Place, Lowerer.allocate(Pitch * sizeArgument(Site, 3), Space::Device));
  return Nothing;
}

// The records of the calls in three dimensions are all words, in the same order in CUDA and HIP.
Value wordAt(const Value &Record, int64_t Index) {
  return ir::field(Record, Index * ir::SizeType.Bytes);
}
Value wordIn(Lowering &Lowerer, const Value &Record, int64_t Index, ir::Type Ty = ir::SizeType) {
  return Lowerer.save(ir::load(wordAt(Record, Index), Ty));
}

/// (&{pointer, pitch, width, height}, {width, height, depth})
Outcome allocateBox(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Made = Site.scalar(0), Extent = Site.address(1);
  const Value Width = wordIn(Lowerer, Extent, 0), Height = wordIn(Lowerer, Extent, 1);
  const Value Pitch = pitchFor(Lowerer, Width);
  Lowerer.assign(wordAt(Made, 0),
                 Lowerer.allocate(Pitch * Height * wordIn(Lowerer, Extent, 2), Space::Device));
  Lowerer.assign(wordAt(Made, 1), Pitch);
  Lowerer.assign(wordAt(Made, 2), Width);
  Lowerer.assign(wordAt(Made, 3), Height);
  return Nothing;
}

Direction directionIn(llvm::StringRef Name) {
  return llvm::StringSwitch<Direction>(Name)
      .EndsWith("HostToDevice", Direction::ToDevice)
      .EndsWith("DeviceToHost", Direction::ToHost)
      .EndsWith("DeviceToDevice", Direction::OnDevice)
      .EndsWith("HostToHost", Direction::OnHost)
      .Default(Direction::BySpaces);
}

/// An argument that is a pointer, or a variable that C++ passes by reference in its place.
Value symbolAt(Call &Site, size_t Index) {
  return Site.Callee->getParamDecl(Index)->getType()->isReferenceType() ? Site.address(Index)
                                                                        : Site.scalar(Index);
}

/// (to, from, bytes, kind)
Outcome copyBytes(Call &Site) {
  const Value To = Site.scalar(0), From = Site.scalar(1);
  copyByRuntime(Site, To, From, sizeArgument(Site, 2), directionIn(enumeratorName(Site, 3)));
  return Nothing;
}

/// (to, from, bytes), where the name gives the direction.
Model copying(Direction Way) {
  return [Way](Call &Site) {
    const Value To = Site.scalar(0), From = Site.scalar(1);
    Site.Lowerer.copy(To, From, sizeArgument(Site, 2), {}, Way);
    return Nothing;
  };
}

/// (to, device, from, device, bytes)
Outcome copyBetweenDevices(Call &Site) {
  const Value To = Site.scalar(0), From = Site.scalar(2);
  Site.Lowerer.copy(To, From, sizeArgument(Site, 4), {}, Direction::OnDevice);
  return Nothing;
}

/// (to, from, bytes, offset, kind), where the offset is into the variable.
Outcome copySymbol(Call &Site) {
  Value To = symbolAt(Site, 0), From = symbolAt(Site, 1);
  Value &Variable = Site.name().contains("ToSymbol") ? To : From;
  if (!Site.isDefault(3))
    Variable = bytesAfter(Variable, sizeArgument(Site, 3));
  Site.Lowerer.copy(To, From, sizeArgument(Site, 2), {}, directionIn(enumeratorName(Site, 4)));
  return Nothing;
}

/// Runs \p Row for each row with its start's index, or once for all of them if there are no gaps.
void forEachRow(Lowering &Lowerer, Value Dense, const Value &Width, const Value &Height,
                llvm::function_ref<void(const Value &, const Value &)> Row) {
  Lowerer.branch(
      std::move(Dense), [&] { Row(ir::integer(0), Width * Height); },
      [&] { Lowerer.countedLoop(Height, [&](const Value &Index) { Row(Index, Width); }); });
}

/// (to, pitch, from, pitch, width, height, kind)
Outcome copyRows(Call &Site) {
  const Value To = Site.scalar(0), ToPitch = sizeArgument(Site, 1);
  const Value From = Site.scalar(2), FromPitch = sizeArgument(Site, 3);
  const Value Width = sizeArgument(Site, 4);
  forEachRow(Site.Lowerer, isEqual(ToPitch + FromPitch, Width + Width), Width,
             sizeArgument(Site, 5), [&](const Value &Row, const Value &Bytes) {
               Site.Lowerer.copy(bytesAfter(To, Row * ToPitch), bytesAfter(From, Row * FromPitch),
                                 Bytes, {}, directionIn(enumeratorName(Site, 6)));
             });
  return Nothing;
}

/// (&{source's array, position and pitched pointer; the same for the target; extent; kind})
Outcome copyBox(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  constexpr int64_t Source = 0, Target = 8, Extent = 16;
  const Value Asked = Site.scalar(0);
  auto Word = [&](int64_t Index) { return wordIn(Lowerer, Asked, Index); };
  auto RowOf = [&](int64_t Side, const Value &Plane, const Value &Row) {
    const Value Line = (Word(Side + 3) + Plane) * Word(Side + 7) + Word(Side + 2) + Row;
    return bytesAfter(wordIn(Lowerer, Asked, Side + 4, ir::PointerType),
                      Line * Word(Side + 5) + Word(Side + 1));
  };
  const Value Width = Word(Extent);
  auto CopyPlanes = [&] {
    Lowerer.countedLoop(Word(Extent + 2), [&](const Value &Plane) {
      forEachRow(Lowerer, isEqual(Word(Source + 5) + Word(Target + 5), Width + Width), Width,
                 Word(Extent + 1), [&](const Value &Row, const Value &Bytes) {
                   copyByRuntime(Site, RowOf(Target, Plane, Row), RowOf(Source, Plane, Row), Bytes);
                 });
    });
  };
  // The memory of a CUDA array is not followed.
  Lowerer.branch(isSet(Word(Source) + Word(Target)), [&] { hideDevice(Site); }, CopyPlanes);
  return Nothing;
}

/// (pointer, value, bytes)
Outcome setBytes(Call &Site) {
  const Value To = Site.scalar(0), Filler = Site.scalar(1);
  Site.Lowerer.fill(To, sizeArgument(Site, 2), Filler);
  return Nothing;
}

/// (pointer, pitch, value, width, height)
Outcome setRows(Call &Site) {
  const Value To = Site.scalar(0), Pitch = sizeArgument(Site, 1), Filler = Site.scalar(2);
  const Value Width = sizeArgument(Site, 3);
  forEachRow(Site.Lowerer, isEqual(Pitch, Width), Width, sizeArgument(Site, 4),
             [&](const Value &Row, const Value &Bytes) {
               Site.Lowerer.fill(bytesAfter(To, Row * Pitch), Bytes, Filler);
             });
  return Nothing;
}

Outcome pin(Call &Site) {
  Site.Lowerer.emit(ir::StmtKind::Alloc, {ir::integer(0), Site.scalar(0)}).Number =
      static_cast<int64_t>(Space::Pinned);
  return Nothing;
}

/// (&result, memory): both name the same bytes.
Outcome sameAddress(Call &Site) {
  const Value Place = Site.scalar(0);
  Site.Lowerer.assign(Place, symbolAt(Site, 1));
  return Nothing;
}

} // namespace

void addMemory(Registry &Into) {
  addStreams(Into);
  addRuntimeCalls(Into, "Malloc", allocating(Space::Device));
  addRuntimeCalls(Into, "MallocAsync MallocFromPoolAsync", onStream(allocating(Space::Device)));
  addRuntimeCalls(Into, "MallocHost HostAlloc HostMalloc", allocating(Space::Pinned));
  addRuntimeCalls(Into, "MallocManaged", allocating(Space::Managed));
  addRuntimeCalls(Into, "MallocPitch", allocatePitched);
  addRuntimeCalls(Into, "Malloc3D", allocateBox);
  addRuntimeCalls(Into, "Memcpy3D Memcpy3DAsync", onStream(copyBox));
  addRuntimeCalls(Into, "Memcpy MemcpyAsync MemcpyWithStream", onStream(copyBytes));
  addRuntimeCalls(Into, "MemcpyPeer MemcpyPeerAsync", onStream(copyBetweenDevices));
  addRuntimeCalls(Into, "MemcpyToSymbol MemcpyToSymbolAsync MemcpyFromSymbol MemcpyFromSymbolAsync",
                  onStream(copySymbol));
  addRuntimeCalls(Into, "Memcpy2D Memcpy2DAsync", onStream(copyRows));
  addRuntimeCalls(Into, "Memset MemsetAsync", onStream(setBytes));
  addRuntimeCalls(Into, "Memset2D Memset2DAsync", onStream(setRows));
  addRuntimeCalls(Into, "GetSymbolAddress HostGetDevicePointer", sameAddress);
  addRuntimeCalls(Into, "HostRegister", pin);
  addRuntimeCalls(Into, "HostUnregister StreamAttachMemAsync", ignore);

  for (const auto &[Name, Way] : {std::pair("HtoD", Direction::ToDevice),
                                  {"DtoH", Direction::ToHost},
                                  {"DtoD", Direction::OnDevice}}) {
    const std::string Call = std::string("Memcpy") + Name;
    addEach(Into, {"hip" + Call}, " Async", succeeding(onStream(copying(Way))));
    // The driver's pointers are integers, which are not followed.
    addEach(Into, {"cu" + Call}, " _v2 Async Async_v2", succeeding(hideDevice));
  }
}

} // namespace offload::frontend::models::cuda
