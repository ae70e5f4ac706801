import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const { services } = parse(read('compose.yaml'), { merge: true });

test.each(['baas', 'node'])("Compose keeps the sandbox of %s on, and gives it .env and the host's name", (name) => {
  expect(services[name].environment).not.toHaveProperty('BAAS_NO_SANDBOX');
  expect(services[name]).toMatchObject({
    security_opt: expect.arrayContaining(['seccomp=./deploy/seccomp.json']),
    env_file: [{ path: '.env' }],
    extra_hosts: ['host.docker.internal:host-gateway'],
  });
});

test("Compose mounts the QA folder and the runs in the image's working folder", () => {
  const folder = [...read('Dockerfile').matchAll(/^WORKDIR (.*)/gm)].at(-1)[1];
  const targets = services.baas.volumes.map((volume) => volume.split(':').at(-1));
  expect(targets).toEqual([`${folder}/qa`, `${folder}/.baas`]);
});

const [, manifests] = /## Kubernetes.*?```yaml\n(.*?)```/s.exec(read('docs/guides/deployment.md'));

test('Compose and the Kubernetes example keep what Redis holds on a volume', () => {
  const { spec } = parseAllDocuments(manifests)
    .map((document) => document.toJS())
    .find(({ kind }) => kind === 'StatefulSet');
  const [{ args, volumeMounts }] = spec.template.spec.containers;
  for (const command of [args, services.redis.command]) expect(command.join(' ')).toContain('--appendonly yes');
  expect(volumeMounts).toEqual([{ name: spec.volumeClaimTemplates[0].metadata.name, mountPath: '/data' }]);
  expect(services.redis.volumes).toEqual(['redis:/data']);
});

test('the Kubernetes example keeps the sandbox on', () => {
  const [container] = parseAllDocuments(manifests)[0].toJS().spec.template.spec.containers;
  expect(container.securityContext.seccompProfile.type).toBe('Localhost');
  expect(manifests).not.toContain('BAAS_NO_SANDBOX');
});

test("the seccomp profile allows the sandbox's namespaces, and none of the usual ways out of a container", () => {
  const { defaultAction, syscalls } = JSON.parse(read('deploy/seccomp.json'));
  const holds = ({ op, value, valueTwo }, given) =>
    op === 'SCMP_CMP_EQ' ? given === value : (given & value) === valueTwo;
  const allows = (name: string, firstArgument = 0) =>
    syscalls.some(({ names, args = [] }) => names.includes(name) && args.every((arg) => holds(arg, firstArgument)));
  const [user, pid, network, mount] = [0x1000_0000, 0x2000_0000, 0x4000_0000, 0x2_0000];
  const packetSocket = 17;

  expect(defaultAction).toBe('SCMP_ACT_ERRNO');
  expect([allows('clone', user | pid | network), allows('unshare', user), allows('chroot')]).toEqual([
    true,
    true,
    true,
  ]);
  expect([allows('unshare', user | mount), allows('socket', packetSocket)]).toEqual([false, false]);
  const dangerous = 'mount setns ptrace bpf keyctl clone3 io_uring_setup userfaultfd open_by_handle_at init_module';
  expect(dangerous.split(' ').filter((name) => allows(name))).toEqual([]);
});
