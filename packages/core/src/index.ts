// What the CLI and MCP may use. The published package exports library.ts.

// Options.
export { parseDuration } from './config/duration.ts';
export * from './config/option-kinds.ts';
export * from './config/options.ts';
export { loadSettings } from './config/settings.ts';
// Results.
export { counts } from './findings/verdict.ts';
// Reading stdin, and keeping an MCP call inside its roots.
export { hasName } from './git/names.ts';
export { realPath, repositoryRoot } from './git/root.ts';
// What a user can do, each with the schema of its options.
export { needsNoReview, runInCi } from './jobs/ci.ts';
export { runAgentGate, runPushGate } from './jobs/gates.ts';
export { startRun } from './jobs/start.ts';
export { startAndWait } from './jobs/start-and-wait.ts';
export { work } from './jobs/worker.ts';
export { type Context, InputError, type Progress } from './model/context.ts';
export { type Attempt, type ErrorCode, type Finding, isSealed, type Result } from './model/result.ts';
export { STATUSES, VERDICTS } from './model/result-schema.ts';
// What views are made of.
export type { Block, Hints } from './report/blocks.ts';
export { renderCodeQuality } from './report/code-quality.ts';
export { codeSpan, fenced, inlineText, webAddress } from './report/escape.ts';
export { exitCodeOf } from './report/exit-code.ts';
export { attribution, bareAnswer, progressText, reviewerName, tally, wasAnswered } from './report/facts.ts';
export * from './report/finding-facts.ts';
export { renderMarkdown } from './report/markdown.ts';
export * from './report/markup.ts';
export { type NextCommand, nextCommands } from './report/next.ts';
export { headline, outline } from './report/outline.ts';
export { renderSarif } from './report/sarif.ts';
export { whichHost } from './reviewers/host/detect.ts';
export { findRun } from './store/read.ts';
export { clean, oneLine } from './system/controls.ts';
export { homeFolder, isWithin } from './system/folders.ts';
export { nearest, suggest } from './system/suggest.ts';
export { shellWord } from './system/template.ts';
export { decodeText, MAX_TEXT_BYTES, tooLarge } from './system/text.ts';
export { dollars, duration, plural, roundedCount } from './system/units.ts';
export { type Applied, apply, applyOptions } from './workflows/apply/apply.ts';
export { askModeOf, askOptions, MAX_QUESTION_BYTES } from './workflows/ask/options.ts';
export { check } from './workflows/check/check.ts';
export { type ListedFinding, listFindings } from './workflows/check/findings.ts';
export * from './workflows/check/options.ts';
export { type ReviewerStats, stats } from './workflows/check/stats.ts';
export { ciOptions } from './workflows/ci/options.ts';
export { asResult, keepRefusal, refusal } from './workflows/common/results.ts';
export { requestCopilot, requestCopilotOptions } from './workflows/copilot/request.ts';
export { critiqueOptions, MAX_CRITIQUE_BYTES } from './workflows/critique/critique.ts';
export type { ToolCheck } from './workflows/doctor/doctor.ts';
export * from './workflows/doctor/doctor.ts';
export * from './workflows/doctor/models.ts';
export { fixOptions } from './workflows/fix/options.ts';
export { type GateFlags, hookOptions } from './workflows/gates/gate.ts';
export * from './workflows/install/install.ts';
export { type InstalledCopy, installedCopies } from './workflows/install/status.ts';
export { post, postOptions } from './workflows/post/post.ts';
export { crossValidate } from './workflows/review/cross-validate.ts';
export { dismiss } from './workflows/review/dismiss.ts';
export * from './workflows/review/options.ts';
export { type Preview, previewReview } from './workflows/review/preview.ts';
export { type Route, route } from './workflows/route/route.ts';
export * from './workflows/runs/manage.ts';
export * from './workflows/runs/purge.ts';
