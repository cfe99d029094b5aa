// MPI, for one rank. A call reads and writes its buffers on the host, and never fails.

#include "analyzer/frontend/Call.h"
#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/libc/Routines.h"

namespace offload::frontend::models::mpi {

using namespace clang;
using ir::Value;
using libc::loneNumber;

namespace {

/// The positions of a buffer's arguments.
struct Buffer {
  enum class Use : uint8_t { Sent, Received, Replaced, Broadcast, ReceivedByRoot };
  Use Kind;
  unsigned Address, Count, Datatype;
};

struct Routines {
  llvm::StringRef Names;
  llvm::SmallVector<Buffer, 2> Buffers;
};

/// The outermost macro of MPI's that argument \p Index is spelled by. Implementations agree on
/// nothing else about their handles.
llvm::StringRef macroOf(const Call &Site, size_t Index) {
  const ASTContext &Context = Site.Lowerer.context();
  const SourceManager &Sources = Context.getSourceManager();
  llvm::StringRef Found;
  const clang::Expr *Written = Site.expression(Index);
  for (SourceLocation At = Written ? Written->getBeginLoc() : SourceLocation(); At.isMacroID();
       At = Sources.getImmediateMacroCallerLoc(At))
    if (const llvm::StringRef Name =
            Lexer::getImmediateMacroName(At, Sources, Context.getLangOpts());
        Name.starts_with("MPI_"))
      Found = Name;
  return Found;
}

/// 0 for a datatype that the program has made or keeps in a variable.
int64_t bytesOfDatatype(const Call &Site, size_t Index) {
  llvm::StringRef Name = macroOf(Site, Index);
  for (const char *Prefix : {"MPI_", "UNSIGNED_", "SIGNED_", "CXX_", "C_"})
    Name.consume_front(Prefix);
  return llvm::StringSwitch<int64_t>(Name)
      .Cases({"CHAR", "BYTE", "PACKED", "BOOL", "INT8_T", "UINT8_T"}, 1)
      .Cases({"SHORT", "INT16_T", "UINT16_T"}, 2)
      .Cases({"INT", "UNSIGNED", "FLOAT", "INT32_T", "UINT32_T", "INTEGER", "REAL"}, 4)
      .Cases({"LONG", "LONG_LONG", "LONG_LONG_INT", "DOUBLE", "INT64_T", "UINT64_T"}, 8)
      .Cases({"DOUBLE_PRECISION", "COMPLEX", "FLOAT_COMPLEX", "FLOAT_INT", "2INT"}, 8)
      .Cases({"LONG_DOUBLE", "DOUBLE_COMPLEX", "DOUBLE_INT", "LONG_INT"}, 16)
      .Default(0);
}

bool isOne(const Call &Site, size_t Index) {
  const clang::Expr *Written = Site.expression(Index);
  const auto Number =
      Written ? Written->getIntegerConstantExpr(Site.Lowerer.context()) : std::nullopt;
  return Number && *Number == 1;
}

bool isPlaceholder(const Call &Site, size_t Index) {
  const llvm::StringRef Name = macroOf(Site, Index);
  return Name == "MPI_IN_PLACE" || Name.ends_with("_IGNORE");
}

/// Returns false if how much of the buffer is used cannot be told.
bool communicate(Call &Site, const Buffer &Data) {
  using enum Buffer::Use;
  Lowering &Lowerer = Site.Lowerer;
  const ir::Type Number = isOne(Site, Data.Count) ? loneNumber(Site, Data.Address) : ir::Type();
  const int64_t Unit = Number.Bytes ? Number.Bytes : bytesOfDatatype(Site, Data.Datatype);
  if (Unit == 0)
    return false;
  const Value Address = Site.scalar(Data.Address);
  const Value Bytes = Lowerer.convert(Site.scalar(Data.Count), ir::SizeType) * ir::integer(Unit);
  auto Read = [&] { Lowerer.read(Address, Bytes); };
  auto Write = [&] {
    if (Number.Bytes)
      Lowerer.input(Site.scalar(Data.Address), Number);
    else
      Lowerer.fill(Address, Bytes, ir::unknown(ir::IntType));
  };
  // Only the root may ask for a reduction in place.
  const bool InPlace = Data.Address > 0 && isPlaceholder(Site, 0);
  // On every rank a broadcast number ends as the root's, which is a size like any input.
  if ((Data.Kind == Broadcast || Data.Kind == ReceivedByRoot) && !Number.Bytes && !InPlace) {
    Lowerer.branch(ir::unknown(ir::BoolType, "whether this rank is the root"), Write,
                   Data.Kind == Broadcast ? Builder(Read) : Builder());
    return true;
  }
  if (Data.Kind == Sent || Data.Kind == Replaced || Data.Kind == Broadcast || InPlace)
    Read();
  if (Data.Kind != Sent)
    Write();
  return true;
}

Outcome lower(Call &Site, llvm::ArrayRef<Buffer> Buffers) {
  if (llvm::any_of(Buffers, [&](const Buffer &Buffer) { return Buffer.Datatype >= Site.size(); }))
    return std::nullopt;
  std::vector<Value> Touched;
  uint64_t ReadOnly = 0;
  for (size_t Index = 0; Index < std::min<size_t>(Site.size(), Site.Callee->getNumParams());
       ++Index) {
    const QualType Ty = Site.Callee->getParamDecl(Index)->getType();
    const auto *Data =
        llvm::find_if(Buffers, [&](const Buffer &Buffer) { return Buffer.Address == Index; });
    const bool IsBuffer = Data != Buffers.end();
    if (!Ty->isPointerType() || isPlaceholder(Site, Index) ||
        (IsBuffer && communicate(Site, *Data)))
      continue;
    // Handles and statuses are the library's own data.
    const QualType Pointee = Ty->getPointeeType();
    if (Pointee->getAs<TypedefType>() || (!Pointee->isVoidType() && !Pointee->isIntegerType()))
      continue;
    if (const ir::Type Number = loneNumber(Site, Index);
        Number.Bytes && !Pointee->isVoidType() && !pointsToConstant(Ty)) {
      Site.Lowerer.input(Site.scalar(Index), Number);
      continue;
    }
    const bool OnlyRead = pointsToConstant(Ty) || (IsBuffer && Data->Kind == Buffer::Use::Sent);
    ReadOnly |= uint64_t{OnlyRead} << Touched.size();
    Touched.push_back(Site.scalar(Index));
  }
  Site.Lowerer
      .opaque(ir::Obstacle::Communication, "communicates ('" + Site.name() + "')",
              std::move(Touched))
      .ReadOnly = ReadOnly;
  return ir::integer(0, ir::IntType);
}

/// With --argv, the program runs as one process. Its rank is then known, a broadcast leaves its
/// data as it is, and a reduction is a copy.
Outcome lowerForRun(Call &Site, llvm::ArrayRef<Buffer> Buffers) {
  constexpr size_t RootOfBroadcast = 3;
  Lowering &Lowerer = Site.Lowerer;
  const llvm::StringRef Name = Site.name();
  auto Otherwise = [&] { lower(Site, Buffers); };
  auto Emit = [&](libc::RoutineCall Wanted) {
    for (size_t Index = 0; Index < Site.size(); ++Index)
      Site.operand(Index); // Both arms need their effects.
    libc::emitRoutine(Lowerer, Name, std::move(Wanted));
    return ir::integer(0, ir::IntType);
  };
  if ((Name == "MPI_Comm_rank" || Name == "MPI_Comm_size") && Site.size() == 2)
    return Emit({Name.ends_with("rank") ? ir::Routine::Rank : ir::Routine::Ranks,
                 {Site.scalar(1)},
                 {},
                 Otherwise});
  const bool Broadcasts = Name == "MPI_Bcast" && Site.size() > RootOfBroadcast;
  const bool Reduces =
      (Name == "MPI_Allreduce" || Name == "MPI_Reduce") && Site.size() > Buffers[0].Datatype;
  if (!Broadcasts && !Reduces)
    return lower(Site, Buffers);

  const Buffer &Data = Buffers.back();
  const int64_t Unit = bytesOfDatatype(Site, Data.Datatype);
  if (Reduces && Unit == 0)
    return lower(Site, Buffers);
  auto Then = [&](const Value &) {
    const Value Bytes = Lowerer.convert(Site.scalar(Data.Count), ir::SizeType) * ir::integer(Unit);
    if (Broadcasts || isPlaceholder(Site, 0))
      Lowerer.read(Site.scalar(Data.Address), Bytes);
    else
      Lowerer.copy(Site.scalar(Data.Address), Site.scalar(0), Bytes);
    Lowerer.opaque(ir::Obstacle::Communication, "communicates ('" + Name + "')");
  };
  if (Broadcasts)
    return Emit({ir::Routine::IsRoot, {Site.scalar(RootOfBroadcast)}, {}, Otherwise, Then});
  return Emit({ir::Routine::IsAlone, {}, {}, Otherwise, Then});
}

} // namespace

void addModels(Registry &Into) {
  using enum Buffer::Use;
  // A buffer that is not listed, such as the one that gathers from all ranks, may be touched
  // anywhere.
  const std::vector<Routines> Table{
      {"Send Ssend Bsend Rsend Isend Issend Ibsend Irsend Gather Gatherv Allgather Allgatherv",
       {{Sent, 0, 1, 2}}},
      {"Recv Irecv", {{Received, 0, 1, 2}}},
      {"Sendrecv", {{Sent, 0, 1, 2}, {Received, 5, 6, 7}}},
      {"Sendrecv_replace", {{Replaced, 0, 1, 2}}},
      {"Bcast Ibcast", {{Broadcast, 0, 1, 2}}},
      {"Reduce Ireduce Exscan", {{Sent, 0, 2, 3}, {ReceivedByRoot, 1, 2, 3}}},
      {"Allreduce Iallreduce Scan", {{Sent, 0, 2, 3}, {Received, 1, 2, 3}}},
      {"Scatter", {{Received, 3, 4, 5}}},
      {"Scatterv", {{Received, 4, 5, 6}}},
      {"Alltoall Alltoallv Reduce_scatter Barrier Ibarrier Wait Waitall Waitany Waitsome Test "
       "Testall Testany Probe Iprobe Get_count Request_free Cancel Finalize Initialized Finalized "
       "Comm_rank Comm_size Comm_dup Comm_split Comm_split_type Comm_free Comm_set_errhandler "
       "Cart_create Cart_coords Cart_rank Cart_shift Cart_get Cart_sub Dims_create Type_contiguous "
       "Type_vector Type_indexed Type_create_subarray Type_commit Type_free Type_size "
       "Get_processor_name",
       {}}};
  for (const Routines &Row : Table)
    for (const llvm::StringRef Name : llvm::split(Row.Names, ' '))
      Into.add(("MPI_" + Name).str(),
               [Buffers = Row.Buffers](Call &Site) { return lowerForRun(Site, Buffers); });
  // They leave the program's own arguments as they are.
  Into.add({"MPI_Init", "MPI_Init_thread"}, [](Call &Site) {
    if (const ir::Type Provided = Site.size() == 4 ? loneNumber(Site, 3) : ir::Type();
        Provided.Bytes)
      Site.Lowerer.input(Site.scalar(3), Provided);
    Site.Lowerer.opaque(ir::Obstacle::Communication, "starts MPI");
    return ir::integer(0, ir::IntType);
  });
  Into.add("MPI_Abort", [](Call &Site) {
    Site.Lowerer.abort(ir::Obstacle::ErrorExit);
    return ir::integer(0, ir::IntType);
  });
}

} // namespace offload::frontend::models::mpi
