import { type Changes, combine } from './changes.ts';

export const tr: Changes = {
  add: `mi ${combine('mi', 'sin yim siniz yiz ydi dir')} ${combine('mı', 'sın yım sınız yız ydı dır')} ${combine('mu', 'sun yum sunuz yuz ydu dur')}
    ${combine('değil', 'dir di im sin iz se')} idi imiş gibiydi yok vardır önce ardından ötürü karşı doğru boyunca birlikte beraber ilişkin
    yönelik ait dek üzerine üzerinde arasında içinde hakkında sana size onlara bunlara bunlardan benimle seninle onunla bizimle
    bununla bence bende onda buydu budur şunlar ${combine('kendi', 'm mi me ne nin nden miz mizi leri lerini lerinin sinin')}
    ${combine('birbir', 'i ine ini inden lerine lerini imize')} birine birini birinin birisi biridir bazıları hiçbiri hepsini hepsinin hepimiz
    çoğu birtakım tümü aynı neler nedir neye neyi nereden kimin kaç  örneğin ayrıca oysaki
    üstelik yalnızca yalnız hemen hâlâ hala bayağı oldukça fazla tabii tabi te ta ki vb vs olduğunu olduğundan
    olacak olacağını olduğuna olmuştur olmuş olmaktadır olabilir olmasına olmadığını etmek eder edildi edilen etmiş etmiştir
    dedi dedim diyor`,
  remove:
    'su iste sunu şey şeyden şeyi şeyler kez kere defa neden yüz ilgili dahil arada iyi yerine milyon milyar trilyon katrilyon',
};
