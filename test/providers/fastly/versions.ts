/** What the active version holds, without the ids and times that recreating an object changes. */
export function served({ account, service }) {
  const { objects, memberships, settings, imageOptimizer, http3, package: upload } = account.version(service.id);
  const named = Object.entries(objects).flatMap(([kind, all]) =>
    all.map(({ name, values }) => [`${kind} ${name}`, values]),
  );
  return {
    ...Object.fromEntries(named),
    members: memberships.map(({ director, backend }) => `${director} ${backend}`).sort(),
    settings,
    imageOptimizer,
    http3: http3 !== null,
    package: upload?.values,
  };
}
