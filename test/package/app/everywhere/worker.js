import { mainJob } from '../job.js';

const reply = (result) => postMessage(result);
addEventListener('message', ({ data }) => void mainJob(data).then(reply, reply));
