//===- Output.cpp - Writing a report to a file or to standard output ------===//

#include "analyzer/driver/Output.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/result/Finish.h"

#include "llvm/Support/Process.h"

#include <unistd.h>

namespace offload::driver {

namespace fs = llvm::sys::fs;
using Writer = llvm::function_ref<llvm::Error(llvm::raw_ostream &)>;

static bool isOpenAs(llvm::StringRef Path, int Descriptor) {
  fs::file_status Named, Open;
  return !fs::status(Path, Named) && !fs::status(Descriptor, Open) && fs::equivalent(Named, Open);
}

bool isStandardOutput(llvm::StringRef Path) {
  return Path.empty() || Path == "-" || isOpenAs(Path, STDOUT_FILENO);
}

llvm::Expected<report::Options> reportOptions(const Options &Asked, report::Format Default) {
  report::Options How{.As = report::formatOfPath(Asked.OutputPath).value_or(Default),
                      .Explain = Asked.Explain,
                      .Stats = Asked.Stats,
                      .All = Asked.All};
  if (!Asked.Format.empty())
    if (llvm::Error Refusal = report::parseFormat(Asked.Format).moveInto(How.As))
      return Refusal;
  const bool Declined = !llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  How.Colour = Asked.Color.value_or(isStandardOutput(Asked.OutputPath) && !Declined &&
                                    llvm::sys::Process::StandardOutHasColors());
  return How;
}

llvm::Error checkOutputsAreNoInputs(const Options &Asked, llvm::ArrayRef<std::string> Found) {
  std::vector<std::string> Inputs{Asked.BuildPath, Asked.ConfigPath, Asked.Host,   Asked.Baseline,
                                  Asked.Toolchain, Asked.Timings,    Asked.Profile};
  llvm::append_range(Inputs, llvm::concat<const std::string>(Asked.Operands, Asked.Devices, Found));
  for (const std::string &Path : {Asked.OutputPath, Asked.Depfile}) {
    if (!fs::is_regular_file(Path))
      continue;
    const auto IsSame = [&](const std::string &Input) { return fs::equivalent(Input, Path); };
    if (frontend::languageOfFile(Path))
      return llvm::createStringError("writing '" + Path + "' would replace a source file");
    if (llvm::sys::path::filename(Path) == "compile_commands.json" || llvm::any_of(Inputs, IsSame))
      return llvm::createStringError("writing '" + Path + "' would replace an input");
  }
  return llvm::Error::success();
}

/// A stream's own error would end the process when the stream is destroyed.
static llvm::Error writeTo(llvm::raw_fd_ostream &OS, Writer Write) {
  llvm::Error Failure = Write(OS);
  OS.flush();
  const std::error_code Code = OS.error();
  OS.clear_error();
  return Failure ? std::move(Failure) : llvm::errorCodeToError(Code);
}

static llvm::Error replaceFile(llvm::StringRef Path, Writer Write) {
  llvm::SmallString<256> Target;
  if (fs::real_path(Path, Target)) // Writes through a link.
    Target = Path;
  llvm::Expected<fs::TempFile> Draft = fs::TempFile::create(Target + ".%%%%%%.tmp");
  if (!Draft)
    return Draft.takeError();
  if (const llvm::ErrorOr<fs::perms> Old = fs::getPermissions(Target))
    if (const std::error_code Code = fs::setPermissions(Draft->FD, *Old))
      return llvm::joinErrors(llvm::errorCodeToError(Code), Draft->discard());
  llvm::raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false);
  if (llvm::Error Failure = writeTo(OS, Write))
    return llvm::joinErrors(std::move(Failure), Draft->discard());
  return Draft->keep(Target);
}

static llvm::Error writeFile(llvm::StringRef Path, Writer Write) {
  if (isOpenAs(Path, STDERR_FILENO))
    return writeTo(llvm::errs(), Write);
  const bool IsDescriptor = Path.starts_with("/dev/fd/") || Path.starts_with("/proc/self/fd/");
  if (!IsDescriptor && (!fs::exists(Path) || fs::is_regular_file(Path)))
    return replaceFile(Path, Write);
  // A pipe, a device or a file that the shell has opened cannot be replaced.
  std::error_code Code;
  llvm::raw_fd_ostream OS(Path, Code, fs::OF_Append);
  return Code ? llvm::errorCodeToError(Code) : writeTo(OS, Write);
}

llvm::Error writeOutput(llvm::StringRef Path, Writer Write) {
  const bool Standard = isStandardOutput(Path);
  return llvm::handleErrors(Standard ? writeTo(llvm::outs(), Write) : writeFile(Path, Write),
                            [&](const llvm::ECError &Cause) {
                              return llvm::createStringError(
                                  "cannot write " +
                                  (Standard ? "to standard output" : "'" + Path.str() + "'") +
                                  ": " + Cause.message());
                            });
}

llvm::Error writeBytes(llvm::StringRef Path, llvm::StringRef Bytes) {
  return writeOutput(Path, [&](llvm::raw_ostream &Out) {
    Out << Bytes;
    return llvm::Error::success();
  });
}

llvm::Error writeReport(result::Result R, result::Variants Others, const Options &Asked) {
  llvm::Expected<report::Options> How = reportOptions(Asked);
  if (!How)
    return How.takeError();
  llvm::SmallString<256> Working;
  if (const std::error_code Code = fs::current_path(Working))
    return llvm::createStringError("cannot find the working directory: " + Code.message());
  R.ToolVersion = version();
  result::finish(R);
  result::detach(R, Others, Working);
  return writeOutput(Asked.OutputPath,
                     [&](llvm::raw_ostream &OS) { return render(R, *How, OS, Others); });
}

llvm::Expected<ExitStatus> writeComparison(const report::Comparison &Changes, const Options &Asked,
                                           report::Format Default) {
  llvm::Expected<report::Options> How = reportOptions(Asked, Default);
  if (!How)
    return How.takeError();
  if (llvm::Error Failure = writeOutput(
          Asked.OutputPath, [&](llvm::raw_ostream &OS) { return render(Changes, *How, OS); }))
    return Failure;
  if (!llvm::is_contained(Asked.FailOn, "regression"))
    return ExitStatus::Success;
  if (!Changes.Judged)
    return ExitStatus::BadInput;
  return Changes.regressions() > 0 ? ExitStatus::FailOn : ExitStatus::Success;
}

} // namespace offload::driver
