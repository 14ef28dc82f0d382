//! The commands that change the game or its options.

use super::interpreter::{Interpreter, ReplySink};
use super::position::Origin;
use super::{load, warnings};
use crate::game::{Phrase, Result, Seat, Seed, Verdict, WrittenMove, phrase};
use crate::junqi::Layout;
use crate::protocol::command::{LayoutSource, RecordSource};
use crate::protocol::{SeedChoice, Settings, files};
use crate::record::layout_file;

impl Interpreter {
    /// What a restart would drop. A command that `means_new_game` may drop a finished one without a word.
    fn progress(&self, means_new_game: bool) -> Option<Phrase> {
        let (game, origin) = self.position.chosen()?;
        let is_expected = means_new_game && game.status().turn().is_none();
        warnings::progress(game, origin == Origin::Fen).filter(|_| !is_expected)
    }

    pub(super) fn change_settings(&mut self, settings: Settings, answer: ReplySink) -> Result<()> {
        self.engine.set_options(settings.engine.clone())?;
        let before = std::mem::replace(&mut self.settings, settings);
        let (old, new) = (&before.config, &self.settings.config);
        let is_new_variant = old.variant() != new.variant();
        let progress = self.progress(is_new_variant);
        self.position.follow(&before, &self.settings);
        self.config_is_loaded &= old.house_rules() == new.house_rules();

        let cause = if is_new_variant {
            phrase!("the new variant", "更换棋种")
        } else {
            phrase!("the change of house rules", "修改规则")
        };
        let dropped = progress.filter(|_| self.position.chosen().is_none());
        self.warn(answer, || dropped.map(|progress| warnings::restarted(&cause, &progress)));
        self.warn(answer, || warnings::dropped_setups(old, new).filter(|_| !self.config_is_loaded));
        self.warn(answer, || warnings::idle_rules(old, new));
        Ok(())
    }

    pub(super) fn load(&mut self, source: RecordSource, answer: ReplySink) -> Result<()> {
        self.position.lose();
        let before = self.settings.config.clone();
        let record = load::record(source, &**self.host(), &before)?;
        // A misspelt rule is the likeliest cause of an illegal move, so these come even before a refusal.
        self.warn(answer, || record.warning_phrases());
        self.position.load(&record, &mut self.settings.config)?;

        let now = &self.settings.config;
        if !std::mem::replace(&mut self.config_is_loaded, true) {
            self.warn(answer, || warnings::replaced_rules(&before, now));
        }
        if now.setups() != record.config().setups() && record.position()?.fen.is_none() {
            self.warn(answer, || [warnings::borrowed_setups()]);
        }
        self.warn_of_invented_pieces(answer);
        Ok(())
    }

    pub(super) fn play(&mut self, written: &WrittenMove, answer: ReplySink) -> Result<Verdict> {
        let verdict = self.position.play(written, &self.settings.config)?;
        let was_dealt = matches!(self.position.chosen(), Some((_, Origin::Dealt | Origin::Invented)));
        self.warn(answer, || warnings::ignored_annotation(written, &verdict, was_dealt));
        Ok(verdict)
    }

    pub(super) fn new_game(&mut self) -> Result<()> {
        self.settings.draw_seed()?;
        self.engine.forget();
        self.position.deal_again();
        Ok(())
    }

    pub(super) fn set_up(&mut self, seat: Seat, source: LayoutSource, answer: ReplySink) -> Result<Layout> {
        let located = |refusal| self.settings.config.locate(refusal, seat);
        let layout = match source {
            LayoutSource::Text(text) => text.parse().map_err(located)?,
            LayoutSource::Random => Layout::drawn(&self.layout_seed()?, seat),
            LayoutSource::Best => Layout::best(self.settings.config.variant(), &self.layout_seed()?, seat),
            LayoutSource::File(path) => {
                files::read_start(&**self.host(), &path, &layout_file::file_kind(), layout_file::MAX_BYTES)
                    .and_then(|bytes| layout_file::parse(&bytes).map_err(located))
                    .map_err(|error| error.within(&path))?
            }
            LayoutSource::Bytes(bytes) => layout_file::parse(&bytes).map_err(located)?,
        };
        self.settings.config.set_up(seat, layout)?;
        self.warn(answer, || Some(warnings::restarted(&phrase!("setup", "设置布局"), &self.progress(true)?)));
        self.position.restart();
        Ok(layout)
    }

    /// It repeats only if `Seed` is a number.
    fn layout_seed(&self) -> Result<Seed> {
        match self.settings.seed {
            SeedChoice::Fixed(_) => Ok(*self.settings.config.seed()),
            SeedChoice::Unset | SeedChoice::Random => Seed::from_host(&**self.host()),
        }
    }
}
