// Each row: the promise, its clause, a file under src, the text in it that keeps the clause, what replaces that text,
// and the file under test and words from the title of the test that must then fail. Where a clause is kept by leaving
// something out, the replacement puts it in.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code

// biome-ignore format: a table reads best with one row on each line
const ROWS = [
  [1, 'no REST call merges or approves', 'github/transport/guard.ts', 'throw new ForbiddenCall(call)', '{}', 'github/transport/guard', 'a merge or approval spelled with'],
  [1, 'no mutation merges or approves', 'github/transport/guard.ts', '!MUTATIONS.has(write.name.value)', 'false', 'github/transport/guard', 'a merge beside an allowed mutation'],
  [1, 'it pushes only to armature/*', 'git/remote.ts', '!branch.startsWith(BRANCH_PREFIX)', 'false', 'git/mirror', 'refuses the branch main'],
  [1, 'a spec or an epic is not worked', 'core/reconcile/readiness.ts', 'titleKind(item.issue)', 'false', 'promises/decisions', 'a Spec: or an Epic:'],
  [1, 'nor claimed as a child', 'core/reconcile/readiness.ts', 'titleKind(child.issue)', 'false', 'promises/decisions', 'a Spec: or an Epic:'],
  [1, 'nor given a workstream', 'core/reconcile/planning.ts', 'mayEndInPullRequest && ', 'false && ', 'promises/decisions', 'a Spec: or an Epic:'],
  [1, 'nor moved where a workflow closes it', 'core/reconcile/cards.ts', "desired.kind === 'epic' ? review : done", 'done', 'promises/decisions', 'a Spec: or an Epic:'],

  [2, 'the status comment comes first', 'core/reconcile/effects.ts', '...recordActions(item, state), ...dispatch', '...dispatch, ...recordActions(item, state)', 'promises/decisions', 'are claimed before'],
  [2, 'the card comes first', 'core/reconcile/effects.ts', '...cardActions(item), ', '', 'promises/decisions', 'are claimed before'],
  [2, 'a claim that fails starts nothing', 'app/reconcile/apply.ts', 'applyAction(pass, state, item, action)', 'applyAction(pass, state, item, action).catch(() => {})', 'scenarios/triggers', 'whose card cannot be claimed'],
  [2, 'the card is checked before', 'github/boards.ts', 'before !== card.status', 'false', 'github/boards', 'a card that someone moved first'],
  [2, 'the card is checked after', 'github/boards.ts', 'after !== statusName', 'false', 'github/boards', 'moved just after'],

  [3, 'an order is obeyed once', 'core/reconcile/commands/read.ts', 'isNew(current.appliedCommands, entry)', 'true', 'promises/decisions', 'one item, one pull request'],
  [3, 'an item has one run', 'core/reconcile/schedule.ts', 'desired.run || isEpic(item)', 'isEpic(item)', 'promises/decisions', 'one item, one pull request'],
  [3, 'a run is queued once', 'store/queues.ts', 'jobId: job.runId,', '', 'store/queues', 'queued once'],
  [3, 'a replaced worker writes nothing', 'store/lease.ts', "redis.call('GET', KEYS[1]) ~= ARGV[1]", 'false', 'store/lease', 'a lease that was taken over'],
  [3, 'an item has one branch', 'core/reconcile/subject.ts', 'desired.branch ?? ', '', 'promises/decisions', 'one item, one pull request'],
  [3, 'none is opened beside an open one', 'core/reconcile/effects.ts', '    openPullRequestOf(item) ||', '', 'promises/decisions', 'one item, one pull request'],
  [3, 'the write looks before it creates', 'github/pull-requests.ts', '(await findOpen(github, wanted)) ?? ', '', 'promises/writes', 'not asked for again'],
  [3, 'a restart closes the old one', 'core/reconcile/item/attempts.ts', 'closePullRequest(become', '(become', 'promises/decisions', 'one item, one pull request'],

  [4, 'a partial reply is an error', 'github/transport/graphql.ts', 'problems.length > 0 || ', '', 'github/client', 'a partial GraphQL reply is an error'],
  [4, 'a list that breaks off is an error', 'github/graphql/paging.ts', "throw new Error('GitHub broke off a list before its end.')", 'return', 'github/client', 'a partial GraphQL reply is an error'],
  [4, 'a reply that is not whole is an error', 'github/transport/transport.ts', '!isJson(reply.data)', 'false', 'github/client', 'whose second page never comes'],
  [4, 'a failed fetch is an error', 'git/remote.ts', '!NOT_SERVED.test(stderr)', 'false', 'git/mirror', 'a remote that is unreachable'],
  [4, 'a stop says what happened', 'core/views/notices.ts', '${headline}', '', 'promises/decisions', 'a stop'],
  [4, 'a stop says what landed', 'core/views/notices.ts', ': whatLanded(item)', ": ''", 'promises/decisions', 'a stop'],
  [4, 'a stop says what to type', 'core/views/notices.ts', 'nextStepAfter(cause)', "''", 'promises/decisions', 'a stop'],
  [4, 'a stopped item is not started', 'core/reconcile/schedule.ts', "desired.state !== 'waiting' || ", '', 'promises/decisions', 'a stop'],
  [4, 'nor handed back', 'core/reconcile/item/placement.ts', "desired.state === 'stopped' || ", '', 'promises/decisions', 'a stop'],

  [5, 'it reads the commits itself', 'app/work/save-change.ts', 'empty: files.length === 0', 'empty: false', 'app/work/build', 'DONE with no commit'],
  [5, 'an exit code of 0 is no success', 'agents/claude-code/agent.ts', 'result.is_error || ', '', 'promises/reports', 'exits 0'],
  [5, 'it verifies only what was committed', 'app/work/steps/verify.ts', "verifyClean(project, attempt, 'verify', change)", 'arguments[0].implementer.baseline(change.head, project.recipe.verify)', 'app/work/build', 'a file that it did not commit'],
  [5, 'a red verify is not finished', 'core/work/item-router.ts', '!verify?.failure && ', '', 'core/work/item-router', 'the router answers'],
  [5, 'no ruling overrules a red verify', 'core/work/item-router.ts', 'if (!verify?.failure) return', 'return', 'core/work/item-router', 'the router answers'],
  [5, 'a fix is verified again', 'core/work/progress.ts', 'moved || verify?.failure', 'verify?.failure', 'core/work/item-router', 'the router answers'],
  [5, 'a replay is verified before its push', 'stack/placements.ts', 'tree === item.place?.tree', 'true', 'promises/commits', 'not pushed before it is verified'],
  [5, 'signing keeps the verified tree', 'github/signing.ts', 'sha !== tree', 'false', 'promises/writes', 'would change the verified tree'],

  [6, 'no GitHub token', 'sandbox/docker/container.ts', '...env })', '...env, TOKEN: process.env.GITHUB_TOKEN })', 'sandbox/docker-sandbox', 'holds neither the model key'],
  [6, 'no model key', 'sandbox/docker/container.ts', '...env })', '...env, KEY: process.env.ANTHROPIC_API_KEY })', 'sandbox/docker-sandbox', 'holds neither the model key'],
  [6, 'no network', 'sandbox/docker/container.ts', "NetworkMode: 'none',", '', 'sandbox/docker-sandbox', 'only a loopback interface'],
  [6, 'no write through the gateway', 'gateway/packages/routes.ts', "request.method === 'GET' || request.method === 'HEAD'", 'true', 'gateway/packages', 'never reaches the registry'],
  [6, 'no agent outside a container', 'app/config/config.ts', '!(isSimulated && isScripted)', 'false', 'app/config', 'is refused with the key'],

  [7, 'to read or triage is not to write', 'github/access.ts', "permission === 'write'", "permission !== 'none'", 'github/access', 'role can write'],
  [7, "an order is a writer's", 'core/reconcile/commands/apply.ts', 'isFromWriter(state, item.repository.name, by.login, id)', 'true', 'promises/decisions', 'nothing starts'],
  [7, 'in each repository of an epic', 'core/reconcile/epic/children.ts', '!isFromWriter(state, item.repository.name, approval.by, approval.id)', 'false', 'promises/decisions', 'nothing starts'],
  [7, 'and so is a request for changes', 'core/reconcile/item/follow-up.ts', 'isFromWriter(state, item.repository.name, by.login, id)', 'true', 'promises/decisions', 'nothing starts'],
  [7, 'access that comes later does not count', 'app/reconcile/reconciler.ts', 'pass.voidCommands.add(voidCommandsIn(observation))', 'undefined', 'scenarios/trust', 'before they could write'],
  [7, 'an edited comment is no order', 'core/reconcile/commands/read.ts', ' && !lastEdit', '', 'promises/decisions', 'nothing starts'],
  [7, 'nor is an automated move', 'core/reconcile/commands/read.ts', 'entry.automated || ', '', 'promises/decisions', 'nothing starts'],

  [8, 'the gateway refuses what has no room', 'gateway/models/budget.ts', 'throw new GatewayRefusal(400, OVER_BUDGET)', 'return', 'gateway/anthropic', 'the budget has no room for'],
  [8, 'per item', 'store/spend.ts', "['item', 'epic']", "['epic']", 'store/spend', 'which cap refused'],
  [8, 'per epic', 'store/spend.ts', "['item', 'epic']", "['item']", 'store/spend', 'which cap refused'],
  [8, 'per day', 'store/spend.ts', 'capUsd: dailyBudgetUsd', 'capUsd: 1e6', 'store/spend', 'which cap refused'],
  [8, 'requests under way count', 'store/spend.ts', 'cost + open + amount', 'cost + amount', 'store/spend', 'requests that race'],
  [8, 'a child counts against its epic', 'core/reconcile/budgets.ts', '...(epic && ', '...(false && ', 'promises/decisions', 'spend'],
  [8, 'an item has a cap by default', 'core/settings/parse.ts', 'asked[key] ?? DEFAULT_LIMITS[key]', 'asked[key] ?? Infinity', 'promises/decisions', 'spend'],
  [8, 'a day has a cap by default', 'app/config/config.ts', 'amount.default(300)', 'amount.optional()', 'app/config', 'paced and on a budget'],
  [8, "the operator's cap holds", 'core/reconcile/budgets.ts', 'Math.min(capUsd, ceilingOf(state, item))', 'capUsd', 'promises/decisions', 'spend'],
  [8, 'no order gets past a spent budget', 'core/reconcile/commands/apply.ts', 'if (isOutOfBudget(state, item))', 'if (false)', 'promises/decisions', 'spend'],
  [8, 'the record keeps the count', 'core/reconcile/effects.ts', 'spentUsd: item.spentUsd,', '', 'promises/decisions', 'spend'],
  [8, 'a lost Redis resets no record', 'app/reconcile/observe.ts', 'each.current.spentUsd', '0', 'scenarios/recovery', 'what an item has spent'],
  [8, 'nor the count that is enforced', 'store/spend.ts', 'cost < floor', 'false', 'store/spend', 'never falls below'],

  [9, 'a bare number is refused with the reason', 'core/text/references.ts', 'if (bare)', 'if (false)', 'core/text/references', 'is refused with the reason'],
  [9, 'and stops the item that names it', 'core/reconcile/readiness.ts', 'each.dependencyProblems[0]', 'undefined', 'promises/decisions', 'nothing starts'],
  [9, 'what goes out is qualified', 'core/work/receipt/render.ts', 'Closes ${item}', "Closes #${item.split('#')[1]}", 'core/work/receipt/render', 'is shortened'],

  [10, "a push overwrites no one's commit", 'git/remote.ts', '...leases', "'--force'", 'git/mirror', 'only from the commit expected'],
  [10, "an agent's draft keeps a person's commit", 'stack/versions.ts', 'published.work.commits.length === 0', 'true', 'stack/plan', 'while an agent works on the branch'],
  [10, "a replay keeps a person's commit", 'stack/own-commits.ts', 'history.identity.email ||', 'history.identity.email ? false :', 'stack/plan', '(field case 21)'],
  [10, 'a restart leaves the old branch alone', 'core/branches.ts', 'attempt > 1', 'false', 'promises/decisions', 'one item, one pull request'],
  [10, 'finished steps are not done again', 'app/work/work.ts', 'store.entries()', '[]', 'app/work/interruptions', 'another worker resumes'],
  [10, 'their commits reach other workers', 'app/work/save-change.ts', 'change.head !== change.base &&', 'false &&', 'promises/commits', 'shares no disk'],
  [10, 'a step that is cut off keeps its edits', 'app/work/work.ts', 'await this.salvage(attempt)', 'undefined', 'app/work/interruptions', 'an outage waits longer'],
];

export const REMOVALS = ROWS.map(([promise, clause, file, text, replacement, test, title]) => ({
  promise,
  clause,
  file,
  text,
  replacement,
  test,
  title,
}));
