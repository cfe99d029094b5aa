#include "analyzer/frontend/parse/ProgramMacros.h"

namespace offload::frontend {

using namespace clang;

namespace {

constexpr llvm::StringLiteral Prefix = "__OFFLOAD_PROGRAM_";

enum class Dialect : uint8_t { Any, Cuda, Hip };

/// One way in which a program tells the sides apart.
struct SideTest {
  Dialect Language;
  llvm::StringLiteral Word;
  std::array<llvm::StringRef, 2> OnDevice; ///< Definitions, as they follow "#define ".
};

constexpr auto SideTests = std::to_array<SideTest>({
    {Dialect::Cuda, "__CUDA_ARCH__", {"__CUDA_ARCH__ __OFFLOAD_CUDA_ARCH"}},
    {Dialect::Cuda,
     "NV_IS_",
     {"_NV_TARGET_BOOL___NV_IS_HOST 0", "_NV_TARGET_BOOL___NV_IS_DEVICE 1"}},
    {Dialect::Hip, "__HIP_DEVICE_COMPILE__", {"__HIP_DEVICE_COMPILE__ 1"}},
    {Dialect::Any, "__SYCL_DEVICE_ONLY__", {"__SYCL_DEVICE_ONLY__ 1"}},
    {Dialect::Any,
     "KOKKOS_IF_ON_",
     {"KOKKOS_IF_ON_DEVICE(code) { __OFFLOAD_BARE code }", "KOKKOS_IF_ON_HOST(code) {}"}},
});

bool appliesTo(const SideTest &Test, const LangOptions &Options) {
  if (Test.Language == Dialect::Any)
    return Options.CPlusPlus;
  return Options.CUDA && (Test.Language == Dialect::Hip) == static_cast<bool>(Options.HIP);
}

/// These are often found through -I, and all ask which compiler reads them.
bool isLibraryHeader(llvm::StringRef Path) {
  static constexpr std::array<llvm::StringRef, 11> Parts{
      "/Kokkos_", "/desul/", "/RAJA/",     "/camp/",         "/Eigen/",   "/thrust/",
      "/cub/",    "/cccl/",  "/cuda/std/", "/__p0009_bits/", "/sycl/ext/"};
  return llvm::any_of(Parts, [&](llvm::StringRef Part) { return Path.contains(Part); });
}

} // namespace

ProgramMacros::ProgramMacros(Preprocessor &Reader, Side Read) : Reader(Reader) {
  if (Read == Side::Host)
    return;
  std::string Text = "#define __OFFLOAD_BARE(...) __VA_ARGS__\n";
  for (const SideTest &Test : SideTests)
    for (const llvm::StringRef Definition : Test.OnDevice)
      if (appliesTo(Test, Reader.getLangOpts()) && !Definition.empty())
        Text += ("#define " + Prefix + Definition + "\n").str();
  Reader.setPredefines(Text + Reader.getPredefines());
}

void ProgramMacros::MacroDefined(const Token &Name, const MacroDirective *Directive) {
  if (llvm::StringRef Plain = Name.getIdentifierInfo()->getName();
      !InProgram && Plain.consume_front(Prefix))
    Waiting[Reader.getIdentifierInfo(Plain)] = const_cast<MacroInfo *>(Directive->getMacroInfo());
}

void ProgramMacros::FileChanged(SourceLocation Start, FileChangeReason /*Reason*/,
                                SrcMgr::CharacteristicKind Kind, FileID /*Previous*/) {
  const SourceManager &Sources = Reader.getSourceManager();
  const FileID File = Sources.getFileID(Sources.getExpansionLoc(Start));
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  const bool IsProgram = File == Sources.getMainFileID() ||
                         (Entry && Kind == SrcMgr::C_User && !isLibraryHeader(Entry->getName()));
  if (IsProgram)
    ProgramFiles.insert(File);
  if (std::exchange(InProgram, IsProgram) == IsProgram)
    return;
  for (auto &[Name, Next] : Waiting) {
    MacroInfo *Current = Reader.getMacroInfo(Name);
    if (Next)
      Reader.appendDefMacroDirective(Name, Next, Start);
    else if (Current)
      Reader.appendMacroDirective(Name, new (Reader.getPreprocessorAllocator())
                                            UndefMacroDirective(Start));
    Next = Current;
  }
}

bool ProgramMacros::sidesMayDiffer() const {
  const IdentifierTable &Names = Reader.getIdentifierTable();
  return llvm::any_of(SideTests, [&](const SideTest &Test) {
    // Portable headers test for SYCL in programs that have none.
    if (!appliesTo(Test, Reader.getLangOpts()) ||
        (Test.Word.contains("SYCL") && Names.find("nd_range") == Names.end()))
      return false;
    return llvm::any_of(ProgramFiles, [&](FileID File) {
      return Reader.getSourceManager().getBufferData(File).contains(Test.Word);
    });
  });
}

} // namespace offload::frontend
