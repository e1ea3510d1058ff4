/** Confirms a repair and each of its pauses, as an operator who agrees to everything would. */
export async function runToEnd(world, prepared) {
  let repair = prepared;
  do {
    const { warnings = [], fields = [] } = repair.question ?? {};
    const answers = {
      acknowledged: warnings.map(({ id }) => id),
      fields: Object.fromEntries(fields.map(({ name, options }) => [name, options?.[0] ?? 'ana@example.com'])),
    };
    repair = await world.confirm(repair, { typedName: repair.service.name, answers });
  } while (repair.status === 'paused');
  return repair;
}
