export default ({ defineCommand, z, click, fill }) => [
  defineCommand({
    name: 'stockUp',
    kind: 'act',
    summary: 'Adds an item to the pantry.',
    parameters: { name: z.string().describe('What to add.') },
    example: "stockUp('Jam')",
    async run({ name }, step) {
      await fill(step.locate('label=Name'), name);
      await click(step.locate('testid=add'));
    },
  }),
];
