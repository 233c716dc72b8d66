import { WebtopicsError } from '../../core/errors.ts';
import { checkDevice, formatDeviceReport } from '../../diagnostics/index.ts';
import type { Job } from '../job.ts';

export async function doctor({ terminal, signal }: Job, flags: { readonly json?: true }): Promise<void> {
  terminal.progress('Checking each backend');
  const report = await checkDevice({ signal });
  await (flags.json ? terminal.printJson(report) : terminal.print(formatDeviceReport(report)));
  if (!report.ok)
    throw new WebtopicsError(
      'backend-unavailable',
      'A backend failed its check. Fit with another --backend.',
    );
}
