/** Variables that would point git at another repository, index or configuration, or date its commits. */
const GIT_OWN =
  /^GIT_(DIR|WORK_TREE|INDEX_.*|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|CONFIG|CONFIG_PARAMETERS|IMPLICIT_WORK_TREE|GRAFT_FILE|SHALLOW_FILE|REPLACE_REF_BASE|QUARANTINE_PATH|EXTERNAL_DIFF|DIFF_OPTS|TRACE.*|.*_PATHSPECS|.*_DATE|REFLOG_ACTION|ATTR_SOURCE)$/i;

/** How this process was started, which is no business of its children. */
const OUR_OWN =
  /^(ELECTRON_RUN_AS_NODE|NODE_TEST_CONTEXT|NoDefaultCurrentDirectoryInExePath|ADVERSARIAL_EDITOR_TOKEN|INIT_CWD|npm_(package|lifecycle)_.*|npm_config_local_prefix)$/i;

let inherited: Record<string, string> | undefined;

/** The environment that every child starts from. */
export function inheritedEnvironment(): Record<string, string> {
  return (inherited ??= Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value === undefined || GIT_OWN.test(name) || OUR_OWN.test(name) ? [] : [[name, value]],
    ),
  ));
}
